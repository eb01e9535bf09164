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
    var role: Block.Role = .body
    var entry: (title: String, level: Int)?
  }

  private struct OpenTable {
    var head: Table.Head
    let role: Block.Role
    var hasRows: Bool = false
    var isOnPage: Bool = false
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
  /// For pages that are named by what is on them, as a sheet's are by their rows. It is asked as each page ends.
  var labelOfContent: (() -> String)?

  private let reading: Reading
  private var number: Int = 1
  /// What is printed on the current page, where that is known.
  private var label: String?
  private var page: PageText = PageText()
  private var footnotes: [(text: String, role: Block.Role)] = []
  private var table: OpenTable?
  private var sectionRole: SectionRole = SectionRole()
  private var omissions: [Omission] = []
  private var emittedLength: Int = 0
  private var weight: Int = 0
  private var hasText: Bool = false
  /// Headings wait for the text under them, so that none is left at the foot of a page.
  private var waiting: [Waiting] = []
  private var wantsFreshPage: Bool = false

  init(_ reading: Reading, isEstimating: Bool) {
    self.reading = reading
    self.isEstimating = isEstimating
  }

  var isPageEmpty: Bool { page.isEmpty && waiting.allSatisfy(\.text.isEmpty) }

  /// Counts something at this place that cannot be read.
  func note(_ kind: Omission.Kind, count: Int = 1) { omissions.note(kind, count: count, page: number) }

  /// Starts a section at the next block.
  func markSection(_ title: String, level: Int) {
    if !title.isEmpty { waiting.append(Waiting(entry: (String(title.unicodeScalars.prefix(200)), level))) }
  }

  /// The next block opens a chapter, which an estimated page does not share with the end of the last.
  func startChapter() { wantsFreshPage = true }

  /// Adds a heading, and with a level also an outline entry.
  func addHeading(_ title: String, level: Int?, role: Block.Role = .body) throws {
    guard !title.isEmpty else { return }
    guard title.utf8.count < Self.pageWeight / 4 else { return try add(title, role: role) }
    if waiting.count > Self.mostWaitingHeadings * 2 {
      if isEstimating && weight >= Self.pageWeight { try emitPage() }
      placeWaiting()
    }
    if let level { markSection(title, level: level) }
    sectionRole.enter(title)
    waiting.append(Waiting(text: title, role: role))
  }

  func add(
    _ line: String, as kind: Block.Kind = .paragraph, role: Block.Role = .body, after spacing: Spacing = .blankLine
  ) throws {
    guard !line.isEmpty else { return }
    let spacing = waiting.contains { !$0.text.isEmpty } ? .blankLine : spacing
    let role = role == .body ? sectionRole.role(of: line) : role
    try makeRoom(for: line)
    var rest = line.utf8[...]
    while isEstimating, let cut = Self.cut(rest, room: max(Self.pageWeight - weight, Self.pageWeight / 4)) {
      append(String(decoding: rest[..<cut], as: UTF8.self), as: kind, role: role, after: spacing)
      try emitPage()
      rest = rest[cut...].drop(while: \.isSpace)
    }
    append(String(decoding: rest, as: UTF8.self), as: kind, role: role, after: spacing)
  }

  /// Sets a line at the foot of the page.
  func addFootnote(_ line: String, role: Block.Role = .footnote) {
    footnotes.append((line, role))
    if role == .footnote { weight += Self.weight(of: line.utf8) }
  }

  /// Up to two short lines just before a table join its head, as its caption and unit note.
  func startTable(_ head: Table.Head, role: Block.Role = .body) {
    var head = head
    // A line that the outline points at stays where it is.
    let earliest = outline.last.map { $0.page == number ? $0.offset + 1 : 0 } ?? 0
    while waiting.isEmpty, !head.header.isEmpty, head.notes.count < 2, let caption = page.takeCaption(from: earliest) {
      head.notes.insert(caption, at: 0)
    }
    table = OpenTable(head: head, role: role)
  }

  /// A row stays whole, and the first on each page comes under the table's head.
  func addRow(_ line: String) throws {
    guard !line.isEmpty else { return }
    if !waiting.isEmpty { table?.isOnPage = false }
    try makeRoom(for: line)
    guard var open = table else { return }
    if open.isOnPage {
      page.append(line, as: .table, role: open.role, after: .nextLine)
    } else {
      page.appendTable(open.head, row: line, role: open.role)
      if open.head.lines.reduce(0, { $0 + $1.utf8.count }) > Self.mostPrintedWeight { open.head = Table.Head() }
    }
    weight += Self.weight(of: line.utf8) + 1
    (open.hasRows, open.isOnPage) = (true, true)
    table = open
  }

  func endTable() throws {
    if let open = table, !open.hasRows {
      table?.head = Table.Head()
      for line in open.head.lines { try addRow(line) }
    }
    table = nil
  }

  /// Follows a word processor's page break, which in a file with no record of its pages only starts a chapter.
  func breakPage() throws {
    if isEstimating { startChapter() } else if !isPageEmpty { try turnPage() }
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
    if !isPageEmpty || !footnotes.isEmpty || !(isEstimating || isAlwaysApproximate) { try turnPage() }
    guard hasText else { throw FolioError.emptyDocument }
    var details = DocumentDetails(format: format, outline: outline, pageCount: number - 1)
    details.omissions = omissions.map { Omission($0.kind, count: $0.count, page: min($0.page, number - 1)) }
    return details
  }

  private func makeRoom(for line: String) throws {
    if label != nil && weight > Self.mostPrintedWeight { isEstimating = true }
    if isEstimating && !page.isEmpty {
      let overflows = weight + Self.weight(of: line.utf8) > Self.pageWeight && weight >= Self.leastPageWeight
      if overflows || (wantsFreshPage && weight > Self.pageWeight / 10) { try emitPage() }
    }
    wantsFreshPage = false
    placeWaiting()
    bodyLength += line.utf8.count
  }

  private func placeWaiting() {
    for item in waiting {
      if let (title, level) = item.entry {
        outline.append(Heading(title: title, level: level, page: number, offset: page.nextOffset))
        bodyOffsets.append(bodyLength)
      }
      append(item.text, as: .heading, role: item.role, after: .blankLine)
    }
    waiting.removeAll()
  }

  private func append(_ line: String, as kind: Block.Kind, role: Block.Role, after spacing: Spacing) {
    guard !line.isEmpty else { return }
    let startsSection = outline.last.map { $0.page == number && $0.offset > page.text.utf8.count } ?? false
    page.append(line, as: kind, role: role, after: startsSection ? .blankLine : spacing)
    weight += Self.weight(of: line.utf8) + 2
  }

  private func emitPage() throws {
    try reading.stop.check()
    try reading.limits.check(pages: number)
    for (index, note) in footnotes.enumerated() {
      page.append(note.text, as: .paragraph, role: note.role, after: index == 0 ? .blankLine : .nextLine)
    }
    // Spans and repeated cells can make far more text than the file holds.
    emittedLength += page.text.utf8.count
    try reading.limits.check(unpacked: emittedLength)
    if page.text.utf8.contains(0xEF) {
      note(
        .character, count: page.text.unicodeScalars.count { $0 == "\u{FFFD}" || (0xE000...0xF8FF).contains($0.value) })
    }
    let label = labelOfContent?() ?? label ?? Page.label(ofUnnumbered: number, among: printedLabels)
    let isApproximate = labelOfContent == nil && (isEstimating || isAlwaysApproximate)
    try reading.emit(
      PageContent(
        Page(number: number, label: label, isApproximate: isApproximate, text: page.text), blocks: page.blocks))
    hasText = hasText || !page.isEmpty
    (number, page, weight, footnotes) = (number + 1, PageText(), 0, [])
    table?.isOnPage = false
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
