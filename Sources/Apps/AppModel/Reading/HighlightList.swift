import FolioKit
import Observation

/// The highlights and notes on the pages read.
@MainActor @Observable
public final class HighlightList {
  /// In page order.
  public private(set) var all: [Highlight] = []
  /// How reading them went.
  public private(set) var loading: Loading = .pending

  private let shelf: Shelf

  init(_ shelf: Shelf) { self.shelf = shelf }

  /// All of them as Markdown, to export.
  public var markdown: String { all.markdown }

  /// Reads them again.
  public func refresh() async { loading = await loading.after { all = try await shelf.library.highlights() } }

  /// Opens a highlight's page.
  public func open(_ highlight: Highlight) {
    shelf.open(highlight.place.documentID, at: PageMark(page: highlight.place.page, range: highlight.range))
  }

  /// Keeps a citation's words as a highlight.
  public func add(_ citation: Citation) async {
    if await change({ try await $0.highlight(citation) }) { shelf.services.dialogs.notice = localized("Highlighted.") }
  }

  /// Asks for the highlight's note.
  public func editNote(of highlight: Highlight) async {
    guard
      let note = await shelf.services.dialogs.text(
        localized("Note"), startingWith: highlight.note, action: localized("Save"))
    else {
      return
    }
    await change { try await $0.setNote(note, ofHighlight: highlight.id) }
  }

  /// Deletes a highlight and its note, once the person has confirmed.
  public func delete(_ highlight: Highlight) async {
    guard await shelf.services.dialogs.confirmDeletion(localized("Delete this highlight and its note?")) else { return }
    await change { try await $0.removeHighlight(highlight.id) }
  }

  @discardableResult
  func change(_ work: (Library) async throws -> Void) async -> Bool {
    let succeeded = await shelf.change(work)
    await refresh()
    await shelf.services.navigation.reader?.refresh()
    return succeeded
  }
}
