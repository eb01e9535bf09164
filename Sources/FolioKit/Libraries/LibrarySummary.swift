import FolioStore

/// A library, as a list shows it.
public struct LibrarySummary: Sendable, Hashable, Identifiable {
  /// Stays the same when the library is renamed.
  public let id: String
  /// The library's name.
  public let name: String
  /// True for the one that is used when none is named.
  public let isActive: Bool
  /// Bytes on disk.
  public let size: Int
  /// The number of documents.
  public private(set) var documents: Int = 0
  /// The number of pages in all documents.
  public private(set) var pages: Int = 0
  /// The number of passages in all documents.
  package private(set) var passages: Int = 0
  /// Why the library cannot be opened, in which case the counts are zero.
  public private(set) var problem: FolioError?

  /// True when its name was lost, so that it goes by its id.
  package let lacksName: Bool

  /// Blocks.
  init(_ entry: LibraryEntry, in folder: LibraryFolder, isActive: Bool) {
    id = entry.id
    name = entry.name
    lacksName = entry.lacksRecord
    self.isActive = isActive
    size = folder.size(of: entry)
    do {
      let all = try folder.open(entry).documents()
      (documents, pages, passages) = (all.count, all.reduce(0) { $0 + $1.pages }, all.reduce(0) { $0 + $1.passages })
    } catch {
      problem = FolioError(error)
    }
  }
}
