import FolioKit
import Observation

/// The models of one library's screens. They never change library, so nothing can show in the wrong one.
@MainActor @Observable
public final class OpenLibrary: Identifiable {
  /// The library's id.
  public nonisolated let id: String
  /// Its documents.
  public let shelf: Shelf
  /// Adding and indexing.
  public let imports: ImportQueue
  /// Questions to its documents.
  public let conversation: DocumentConversation
  /// Search.
  public let search: PassageSearch
  /// Earlier answers.
  public let history: HistoryList
  /// Highlights and notes.
  public let highlights: HighlightList
  /// Sync.
  public let sync: SyncPanel

  let library: Library

  init(_ library: Library, _ services: Services, onNarrowing: @escaping () -> Void) {
    id = library.id
    self.library = library
    shelf = Shelf(library, services)
    imports = ImportQueue(shelf)
    conversation = DocumentConversation(shelf)
    search = PassageSearch(shelf)
    history = HistoryList(shelf)
    highlights = HighlightList(shelf)
    sync = SyncPanel(shelf)
    shelf.onNarrowing = { [weak self] in
      onNarrowing()
      await self?.dropWhatIsOutOfScope()
    }
  }

  /// A position has moved back, here or on another device, or a document has gone.
  private func dropWhatIsOutOfScope() async {
    if let reader = shelf.services.navigation.reader, reader.shelf === shelf { await reader.dropWhatIsOutOfScope() }
    search.clear()
    await conversation.dropWhatIsOutOfScope()
    await history.refresh()
    await highlights.refresh()
  }
}
