import FolioKit
import Observation

/// Earlier answers, less those that drew on pages past a reading position.
@MainActor @Observable
public final class HistoryList {
  private static let limit: Int = 300

  /// Words that an entry must have.
  public var filter: String = ""
  /// Newest first.
  public private(set) var entries: [HistoryEntry] = []
  /// How reading them went.
  public private(set) var loading: Loading = .pending

  private let shelf: Shelf

  init(_ shelf: Shelf) { self.shelf = shelf }

  /// Reads the entries again.
  public func refresh() async {
    loading = await loading.after {
      let found = try await shelf.library.history(matching: filter, limit: Self.limit)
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
