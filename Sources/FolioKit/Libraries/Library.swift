import FolioCore
import FolioIndexing
import FolioStore
import Foundation

/// An isolated set of documents, with its index, history and notes: one encrypted file.
public final class Library: Sendable, Identifiable {
  /// Stays the same when the library is renamed.
  public let id: String
  let folio: Folio
  let entry: LibraryEntry
  package let file: LibraryFile
  let held: Locked<HeldOriginal.Reference> = Locked(HeldOriginal.Reference())

  /// Blocks.
  init(_ entry: LibraryEntry, in folio: Folio) throws {
    id = entry.id
    self.entry = entry
    self.folio = folio
    file = try folio.libraryFolder.open(entry)
    file.upgrade()
  }

  /// The name that it has now, or had last.
  public var name: String { ((try? folio.libraryFolder.entry(id: id)) ?? entry).name }

  /// The documents, oldest first: those with all of `tags`, and all words of `text` in their name, title, author or tags.
  public func documents(matching text: String = "", tags: [String: String] = [:]) async throws -> [Document] {
    try await offload { [file] _ in try file.documents(tagged: tags).all(matching: text) }
  }

  /// The document with this id, file name or title, or the only one that has it as a part.
  public func document(matching text: String) async throws -> Document {
    try await offload { [file] _ in try file.documents().one(matching: text) }
  }

  /// Changes a document's details. Nil leaves one as it is; an empty author, or a tag set to nil, is taken away.
  @discardableResult
  public func edit(_ document: Document, title: String? = nil, author: String? = nil, tags: [String: String?] = [:])
    async throws -> Document
  {
    guard title?.allSatisfy(\.isWhitespace) != true else {
      throw FolioError(.usage, "A title cannot be blank.", next: "Give it any other title.")
    }
    try await offload { [file] _ in try file.edit(document.id, title: title, author: author, tags: tags) }
    return try await self.document(matching: document.id)
  }

  /// Removes documents with their text, vectors, history and highlights, and gives the space back.
  public func remove(_ documents: [Document]) async throws {
    try await offload { [file] stop in
      try file.remove(documents.map(\.id), stop: stop)
      try file.tidy(stop: stop)
    }
  }

  /// The document's cover as an image file, if it has one.
  public func cover(of document: Document) async throws -> Data? {
    try await offload { [file] _ in try file.cover(of: document.id).map { Data($0) } }
  }

  /// Writes the document's original to a new file, unencrypted.
  public func export(_ document: Document, to url: URL) async throws {
    let original = try await original(of: document).source
    try await offload { stop in
      try AtomicFile.create(url) { handle in
        for offset in stride(from: 0, to: original.count, by: StoredOriginal.partSize) {
          try stop.check()
          try handle.write(
            contentsOf: original.bytes(in: offset..<min(offset + StoredOriginal.partSize, original.count)))
        }
      }
    }
  }

  /// The whole file, whatever the reading position: the caller keeps to the scope.
  package func original(of document: Document) async throws -> (source: any ByteSource, password: String?) {
    if let kept = held.withLock({ $0.original }), kept.id == document.id { return (kept.file, kept.password) }
    let original = try await offload { [file] _ in try StoredOriginal(of: document.id, in: file) }
    return (original, original.password)
  }
}
