import FolioText
import FolioValues

/// Sets blocks of text on pages, and notes where each section starts, for the formats that flow.
final class Paginator {
  /// How a block stands to the one before it.
  enum Spacing {
    case blankLine
    case nextLine
  }

  private struct Waiting {
    var text: String = ""
    var entry: (title: String, level: Int)?
  }

  /// An estimated page aims at a paperback's, about 300 words. Counted in `weight`.
  private static let pageWeight: Int = 1800
  /// A paragraph moves whole to the next page if it leaves at least this much behind.
  private static let leastPageWeight: Int = 1200
  private static let mostWaitingHeadings: Int = 3
  /// No printed page holds this much, so the book's list of pages must have a hole.
  private static let mostPrintedWeight: Int = 12_000

  private(set) var outline: [Heading] = []
  /// For each outline entry, the bytes of body text before it.
  private(set) var bodyOffsets: [Int] = []
  private(set) var bodyLength: Int = 0
  /// While true, pages end when they are full. Otherwise only `turnPage` ends them.
  private(set) var isEstimating: Bool
  var isAlwaysApproximate: Bool = false
  /// The labels that printed pages will have, which an estimated page must not take.
  var printedLabels: Set<String> = []

  private let reading: Reading
  private var number: Int = 1
  /// What is printed on the current page, where that is known.
  private var label: String?
  private var text: String = ""
  private var weight: Int = 0
  private var hasText: Bool = false
  /// Headings wait for the text under them, so that none is left at the foot of a page.
  private var waiting: [Waiting] = []
  private var wantsFreshPage: Bool = false

  init(_ reading: Reading, isEstimating: Bool) {
    self.reading = reading
    self.isEstimating = isEstimating
  }

  var isPageEmpty: Bool { text.isEmpty && waiting.allSatisfy(\.text.isEmpty) }

  /// Starts a section at the next block.
  func markSection(_ title: String, level: Int) {
    if !title.isEmpty { waiting.append(Waiting(entry: (String(title.unicodeScalars.prefix(200)), level))) }
  }

  /// The next block opens a chapter, which an estimated page does not share with the end of the last.
  func startChapter() { wantsFreshPage = true }

  /// Adds a heading, and with a level also an outline entry.
  func addHeading(_ title: String, level: Int?) throws {
    guard !title.isEmpty else { return }
    guard title.utf8.count < Self.pageWeight / 4 else { return try add(title) }
    if waiting.count > Self.mostWaitingHeadings * 2 {
      if isEstimating && weight >= Self.pageWeight { try emitPage() }
      placeWaiting()
    }
    if let level { markSection(title, level: level) }
    waiting.append(Waiting(text: title))
  }

  func add(_ block: String, after spacing: Spacing = .blankLine) throws {
    guard !block.isEmpty else { return }
    let spacing = waiting.contains { !$0.text.isEmpty } ? .blankLine : spacing
    if label != nil && weight > Self.mostPrintedWeight { isEstimating = true }
    if isEstimating {
      let overflows = weight + Self.weight(of: block.utf8) > Self.pageWeight && weight >= Self.leastPageWeight
      if overflows || (wantsFreshPage && weight > Self.pageWeight / 10) { try emitPage() }
    }
    wantsFreshPage = false
    placeWaiting()
    bodyLength += block.utf8.count
    var rest = block.utf8[...]
    while isEstimating, let cut = Self.cut(rest, room: max(Self.pageWeight - weight, Self.pageWeight / 4)) {
      append(String(decoding: rest[..<cut], as: UTF8.self), after: spacing)
      try emitPage()
      rest = rest[cut...].drop(while: \.isSpace)
    }
    append(String(decoding: rest, as: UTF8.self), after: spacing)
  }

  /// Ends the page, even if it is empty.
  func turnPage() throws {
    let written = waiting.lastIndex { !$0.text.isEmpty }.map { $0 + 1 } ?? 0
    let ahead = Array(waiting[written...])
    waiting.removeLast(ahead.count)
    placeWaiting()
    waiting = ahead
    try emitPage()
  }

  func turn(toPrintedPage printed: String) throws {
    if !isPageEmpty || !isEstimating { try turnPage() }
    (label, isEstimating) = (String(printed.unicodeScalars.prefix(32)), false)
  }

  func finish(format: String) throws -> DocumentDetails {
    if !isPageEmpty || !(isEstimating || isAlwaysApproximate) { try turnPage() }
    guard hasText else { throw FolioError.emptyDocument }
    return DocumentDetails(format: format, outline: outline, pageCount: number - 1)
  }

  private func placeWaiting() {
    for item in waiting {
      if let (title, level) = item.entry {
        outline.append(
          Heading(title: title, level: level, page: number, offset: text.isEmpty ? 0 : text.utf8.count + 2))
        bodyOffsets.append(bodyLength)
      }
      append(item.text, after: .blankLine)
    }
    waiting.removeAll()
  }

  private func append(_ block: String, after spacing: Spacing) {
    guard !block.isEmpty else { return }
    let startsSection = outline.last.map { $0.page == number && $0.offset > text.utf8.count } ?? false
    if !text.isEmpty { text += spacing == .nextLine && !startsSection ? "\n" : "\n\n" }
    text += block
    weight += Self.weight(of: block.utf8) + 2
  }

  private func emitPage() throws {
    try reading.stop.check()
    try reading.limits.check(pages: number)
    let label = label ?? Page.label(ofUnnumbered: number, among: printedLabels)
    let page = Page(number: number, label: label, isApproximate: isEstimating || isAlwaysApproximate, text: text)
    try reading.emit(PageContent(page))
    hasText = hasText || !text.isEmpty
    (number, text, weight) = (number + 1, "", 0)
  }

  /// Characters, with those of Chinese and Japanese counted twice.
  private static func weight(of bytes: some Sequence<UInt8>) -> Int { bytes.reduce(0) { $0 + weight(of: $1) } }

  private static func weight(of byte: UInt8) -> Int { byte & 0xC0 == 0x80 ? 0 : (0xE3...0xE9).contains(byte) ? 2 : 1 }

  /// Where to end a page inside a block: after a sentence, or else a word. Nil if the block may overhang instead.
  private static func cut(_ bytes: Substring.UTF8View, room: Int) -> String.Index? {
    var (weight, recent) = (0, UInt32(0))
    var (sentence, word, character): (String.Index?, String.Index?, String.Index?)
    for index in bytes.indices {
      let byte = bytes[index]
      if weight > room + pageWeight / 4 { return sentence ?? word ?? character }
      if weight <= room && weight > room / 3 && byte & 0xC0 != 0x80 {
        character = index
        if byte.isSpace { word = index }
        let followsStop = byte.isSpace && [0x2E, 0x21, 0x3F].contains(recent & 0xFF)
        if followsStop || byte == "\n" || recent & 0xFF_FFFF == 0xE3_8082 { sentence = index }
      }
      weight += Self.weight(of: byte)
      recent = recent << 8 | UInt32(byte)
    }
    return nil
  }
}
