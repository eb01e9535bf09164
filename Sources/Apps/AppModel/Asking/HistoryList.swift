import FolioKit
import Observation

/// Earlier answers, less those that drew on pages past a reading position.
@MainActor @Observable
public final class HistoryList {
  private static let limit: Int = 300

  /// Words that an entry must have.
  public var filter: String = ""
  /// Lists only the answers about this document.
  public var document: Document.ID?
  /// Newest first.
  public private(set) var entries: [HistoryEntry] = []
  /// How reading them went.
  public private(set) var loading: Loading = .pending

  private let shelf: Shelf

  init(_ shelf: Shelf) { self.shelf = shelf }

  /// Brings a document's history to the front.
  public func show(for document: Document) {
    (self.document, filter) = (document.id, "")
    shelf.services.navigation.show(.history)
  }

  /// Reads the entries again.
  public func refresh() async {
    loading = await loading.after {
      if let document, shelf.document(document) == nil { self.document = nil }
      let scope = Scope(documents: document.map { [$0] })
      let found = try await shelf.library.history(in: scope, matching: filter, limit: Self.limit)
      try Task.checkCancellation()
      entries = found
    }
  }

  /// Deletes an entry, once the person has confirmed.
  public func delete(_ entry: HistoryEntry) async {
    guard await shelf.services.dialogs.confirmDeletion(localized("Delete this answer?")) else { return }
    await shelf.change { try await $0.deleteHistory([entry]) }
    await refresh()
  }

  /// Deletes every entry, hidden ones too, once the person has confirmed.
  public func deleteAll() async {
    guard await shelf.services.dialogs.confirmDeletion(localized("Delete this library’s whole history?")) else {
      return
    }
    await shelf.change { try await $0.deleteHistory($0.history(in: Scope(includesUnread: true))) }
    await refresh()
  }
}
