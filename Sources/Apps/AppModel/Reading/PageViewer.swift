import FolioKit
import Foundation
import Observation

/// One page of a document, with a citation's words marked. It turns no further than the reading position.
@MainActor @Observable
public final class PageViewer {
  /// A paragraph of the page.
  public struct Paragraph: Identifiable {
    /// Where it starts in the page's text.
    public let id: Int
    /// Its words.
    public let runs: [TextRun]
    /// Its words, unmarked.
    public let text: String
  }

  /// An entry of the outline.
  public struct Section: Identifiable {
    /// Its place in the outline.
    public let id: Int
    /// The heading.
    public let heading: Heading
    /// Its page, as printed.
    public let label: String
  }

  /// The physical page that is shown or on its way.
  public private(set) var number: Int
  /// The page, once it has come.
  public private(set) var page: Page?
  /// A PDF's page as a PNG, with the marks drawn in.
  public private(set) var image: Data?
  /// The page as text.
  public private(set) var paragraphs: [Paragraph] = []
  /// The notes on this page.
  public private(set) var notes: [Highlight] = []
  /// The headings up to the reading position.
  public private(set) var outline: [Section] = []
  /// How reading the page went.
  public private(set) var loading: Loading = .pending
  /// Shows a PDF's page as text, which follows Dynamic Type and can be highlighted.
  public var prefersText: Bool = false

  private let opened: Document
  private let cited: (page: Int, range: Range<Int>?, words: String?)
  private let shelf: Shelf

  init(_ document: Document, page: Int, marking range: Range<Int>?, words: String?, _ shelf: Shelf) {
    opened = document
    number = page
    cited = (page, range, words)
    self.shelf = shelf
  }

  /// The document as it now stands.
  public var document: Document { shelf.document(opened.id) ?? opened }

  /// Such as `p. 12`.
  public var pageName: String {
    page.map {
      Page.namesRows($0.label)
        ? $0.label : $0.isApproximate ? localized("about p. \($0.label)") : localized("p. \($0.label)")
    } ?? ""
  }

  /// The paragraph to scroll to.
  public var markedParagraph: Paragraph.ID? { paragraphs.first { $0.runs.contains(where: \.isMarked) }?.id }

  /// The heading that this page stands under.
  public var sectionTitle: String? { outline.last { $0.heading.page <= number }?.heading.title }

  /// Whether there is a page before.
  public var canGoBack: Bool { number > 1 }

  /// Whether the next page is in scope.
  public var canGoOn: Bool { number < lastPage }

  /// Whether the reading position is all that keeps the next page back.
  public var isAtPosition: Bool { number == document.position && number < document.pages }

  /// Reads the page. Call it whenever `number` has changed.
  public func load() async {
    loading = await loading.after {
      let (library, document, number) = (shelf.library, document, number)
      let range = PageRange(physical: number...number)
      guard let page = try await library.pages(of: document, in: range).first else { throw FolioError.documentRemoved }
      let highlights = try await library.highlights(in: Scope([document])).filter { $0.place.page == number }
      let marks = citedRanges(on: page) + highlights.compactMap(\.range)
      let image =
        document.hasPageImages
        ? try await library.image(
          ofPage: number, in: document, highlighting: marks.map { page.text[bytes: $0] }, scale: 3)
        : nil
      let outline = try await library.labelledOutline(of: document)
      guard number == self.number else { return }
      (self.page, self.image, notes) = (page, image, highlights.filter { !$0.note.isEmpty })
      paragraphs = Self.paragraphs(of: page.text, marking: marks)
      self.outline = outline.enumerated().map { Section(id: $0, heading: $1.heading, label: $1.label) }
    }
  }

  /// Turns to a page, or the nearest that is in scope.
  public func turn(to page: Int) { number = max(min(page, lastPage), 1) }

  /// Moves the reading position on by a page, and turns to it.
  public func readOn() async {
    guard isAtPosition else { return }
    await shelf.change { try await $0.setPosition(.page("@\(number + 1)"), in: document) }
    turn(to: number + 1)
  }

  /// Sets the reading position to this page.
  public func markAsReadToHere() async {
    await shelf.change { try await $0.setPosition(.page("@\(number)"), in: document) }
    await load()
  }

  /// Highlights a paragraph.
  public func highlight(_ paragraph: Paragraph) async { await keep(paragraph.text, note: "") }

  /// Asks for a note, on a paragraph or on the whole page.
  public func addNote(on paragraph: Paragraph? = nil) async {
    guard let note = await shelf.services.dialogs.text(localized("Note on \(pageName)"), action: localized("Save")),
      !note.isEmpty
    else {
      return
    }
    await keep(paragraph?.text ?? "", note: note)
  }

  private var lastPage: Int { min(document.position ?? .max, document.pages) }

  private func keep(_ words: String, note: String) async {
    await shelf.change { try await $0.highlight(words, onPage: number, of: document, note: note) }
    await load()
  }

  private func citedRanges(on page: Page) -> [Range<Int>] {
    guard page.number == cited.page else { return [] }
    let ranges = cited.range.map { [$0] } ?? cited.words.map { Array(page.text.byteRanges(of: $0).prefix(1)) } ?? []
    return ranges.map { $0.clamped(to: 0..<page.text.utf8.count) }
  }

  private static func paragraphs(of text: String, marking marks: [Range<Int>]) -> [Paragraph] {
    var start = 0
    return text.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).compactMap { bytes in
      defer { start += bytes.count + 1 }
      let line = String(decoding: bytes, as: UTF8.self)
      let own = marks.map { $0.lowerBound - start..<$0.upperBound - start }
      return line.isEmpty ? nil : Paragraph(id: start, runs: TextRun.cut(line, marking: own), text: line)
    }
  }
}
