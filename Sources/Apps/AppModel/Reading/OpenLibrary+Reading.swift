import FolioKit
import FolioText
import Foundation

/// What can be done with words selected in the reader.
public enum SelectionAction: Sendable, CaseIterable {
  case highlight, note, ask, identify

  /// Its name in the menu.
  public var title: String {
    switch self {
    case .highlight: localized("Highlight")
    case .note: localized("Note…")
    case .ask: localized("Ask About This")
    case .identify: localized("Who Is This?")
    }
  }
}

extension OpenLibrary {
  /// Acts on a text view's selection. To mark or quote a page is to have read it, so the position moves up to it.
  public func perform(_ action: SelectionAction, on selection: NSRange, of page: ReaderPage, in reader: Reader) async {
    guard let range = page.bytes(of: selection) else { return }
    let (words, document) = (page.text[bytes: range], reader.document)
    let line = words.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    switch action {
    case .identify: conversation.identify(line, in: document, readThrough: page.number)
    case .ask:
      await reader.admit(page.number)
      shelf.ask(document)
      conversation.draft = localized("“\(line)” ")
    case .highlight, .note:
      guard let note = action == .note ? await askForNote(on: page) : "" else { return }
      await reader.admit(page.number)
      let place = Place(
        document: document.name, documentID: document.id, page: page.number, label: page.page.label,
        isApproximate: page.page.isApproximate)
      await highlights.change { try await $0.highlight(Citation(place: place, quote: words, range: range), note: note) }
    }
  }

  /// Asks for a note on the whole page in front.
  public func addNote(in reader: Reader) async {
    guard let page = reader.page(reader.current), let note = await askForNote(on: page), !note.isEmpty else { return }
    await reader.admit(page.number)
    await highlights.change { try await $0.highlight("", onPage: page.number, of: reader.document, note: note) }
  }

  /// Summarises what has been read: up to the reading position, or with none up to the page in front.
  public func catchUp(in reader: Reader) async {
    await reader.savePlace()
    conversation.catchUp(on: reader.document, readThrough: reader.current)
  }

  /// Asks for a name, and says who that is from the same pages.
  public func identify(in reader: Reader) async {
    let hint = localized("Only the pages that you have read are used.")
    guard let name = await shelf.services.dialogs.text(localized("Who Is This?"), hint, action: localized("Ask")),
      !name.isEmpty
    else { return }
    conversation.identify(name, in: reader.document, readThrough: reader.current)
  }

  private func askForNote(on page: ReaderPage) async -> String? {
    await shelf.services.dialogs.text(localized("Note on \(page.name)"), action: localized("Save"))
  }
}
