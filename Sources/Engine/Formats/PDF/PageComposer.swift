import FolioText
import FolioValues

/// Writes each page's blocks as its text, in the order of the pages.
struct PageComposer {
  /// A longer sentence before a table is prose.
  private static let longestCaption: Int = 240

  private let styles: HeadingStyles
  private let vocabulary: Vocabulary
  private var roles: BlockRoles
  /// The table that the text so far ends in.
  private var openTable: PlacedTable?
  private var watermarks: Set<String> = []

  init(styles: HeadingStyles, vocabulary: Vocabulary, pageCount: Int) {
    self.styles = styles
    self.vocabulary = vocabulary
    roles = BlockRoles(styles: styles, pageCount: pageCount)
  }

  /// Moves the rest of a word that is broken over two pages to the first of them.
  static func mendWord(endingIn page: inout [TextBlock], with next: inout [TextBlock]) {
    guard let start = next.firstIndex(where: \.isInFlow), next[start].kind == .paragraph,
      next[start].text.startsLowercase,
      let end = page.lastIndex(where: { $0.isInFlow && $0.size > next[start].size * 0.95 }), page[end].isProse,
      page[end].text.utf8.last == 0x2D, page[end].text.unicodeScalars.dropLast().last?.isLetter == true
    else { return }
    let rest = next[start].text.utf8.prefix { $0 != 0x20 }
    page[end].text.appendWrapped(String(decoding: rest, as: UTF8.self))
    next[start].text = String(decoding: next[start].text.utf8.dropFirst(rest.count + 1), as: UTF8.self)
    if next[start].text.isEmpty { next.remove(at: start) }
  }

  /// `placed` has the blocks that were written, with where each starts.
  mutating func compose(_ blocks: [TextBlock], page: Int) -> (text: PageText, placed: [(block: TextBlock, offset: Int)])
  {
    // A watermark stays where it first appears, as a running head does.
    var blocks = blocks.filter { $0.kind != .watermark || watermarks.insert($0.text).inserted }
    for index in blocks.indices { blocks[index].text = vocabulary.mend(blocks[index].text) }
    takeCaptions(in: &blocks)
    var (text, placed) = (PageText(), [(block: TextBlock, offset: Int)]())
    var (followsHeading, isAtTop) = (false, true)
    for (block, role) in zip(blocks, roles.roles(of: blocks, page: page)) {
      let isHeading = role != .footnote && styles.isHeading(block)
      if let table = block.table.map({ continuing($0, isAtTop: isAtTop) }) {
        placed.append((block, text.nextOffset))
        append(table.grid, role: role, to: &text)
        openTable = table
      } else {
        let kind: Block.Kind =
          switch block.kind {
          case _ where isHeading: .heading
          case .item: role == .footnote ? .paragraph : .list
          case .code: .code
          case .row, .table: .table
          case .watermark: .callout
          case .paragraph, .margin: .paragraph
          }
        let isTight = block.isTight && !isHeading && !followsHeading && placed.last?.block.kind != .table
        text.append(block.text, as: kind, role: role, after: isTight ? .nextLine : .blankLine)
        if role != .footnote { placed.append((block, text.text.utf8.count - block.text.utf8.count)) }
        if block.isInFlow && role != .footnote { openTable = nil }
      }
      followsHeading = isHeading
      isAtTop = isAtTop && !block.isInFlow
    }
    if isAtTop { openTable = nil }
    return (text, placed)
  }

  private func append(_ grid: Table, role: Block.Role, to text: inout PageText) {
    var (head, rows) = grid.written()
    if rows.isEmpty { (head, rows) = (Table.Head(), head.lines) }
    guard let first = rows.first else { return }
    head = Table.Head(notes: head.notes.map(vocabulary.mend), header: head.header.map(vocabulary.mend))
    text.appendTable(head, row: vocabulary.mend(first), role: role)
    for row in rows.dropFirst() { text.append(vocabulary.mend(row), as: .table, role: role, after: .nextLine) }
  }

  /// A table that goes on from the last page or column gets the head that it had there.
  private func continuing(_ table: PlacedTable, isAtTop: Bool) -> PlacedTable {
    guard let earlier = openTable, isAtTop || table.box.top < earlier.box.bottom, table.linesUp(with: earlier),
      table.grid.caption.isEmpty
    else { return table }
    var table = table
    let head = Array(earlier.grid.rows.prefix(earlier.grid.headerRows))
    let header = head.dropFirst(earlier.grid.noteRows)
    let repeats = !header.isEmpty && table.grid.rows.dropFirst(table.grid.noteRows).starts(with: header)
    guard repeats || !table.hasMarkedHeader else { return table }
    if repeats { table.grid.rows.removeFirst(table.grid.noteRows + header.count) }
    table.grid.rows.insert(contentsOf: head, at: 0)
    (table.grid.headerRows, table.grid.noteRows) = (earlier.grid.headerRows, earlier.grid.noteRows)
    (table.grid.caption, table.grid.unitNote) = (
      earlier.grid.caption, table.grid.unitNote.nonEmpty ?? earlier.grid.unitNote
    )
    return table
  }

  /// Moves each table's caption and unit note into its head. A heading stays one: it names the section.
  private func takeCaptions(in blocks: inout [TextBlock]) {
    var index = 0
    while index < blocks.count {
      defer { index += 1 }
      guard var table = blocks[index].table else { continue }
      func isAbove() -> Bool {
        index > 0 && blocks[index - 1].kind == .paragraph && blocks[index - 1].top < table.box.top
      }
      if isAbove(), table.grid.unitNote.isEmpty, let note = Self.takeUnitNote(from: &blocks[index - 1].text) {
        table.grid.unitNote = note
      }
      if isAbove(), blocks[index - 1].text.isEmpty {
        index -= 1
        blocks.remove(at: index)
      }
      if isAbove(), styles.level(of: blocks[index - 1]) == nil,
        let caption = Self.takeCaption(from: &blocks[index - 1].text)
      {
        table.grid.caption = caption
        if blocks[index - 1].text.isEmpty {
          index -= 1
          blocks.remove(at: index)
        }
      } else if index + 1 < blocks.count, blocks[index + 1].kind == .paragraph, Self.isNumbered(blocks[index + 1].text),
        blocks[index + 1].text.utf8.count <= Self.longestCaption, blocks[index + 1].top > table.box.top,
        blocks.dropFirst(index + 2).first?.table.map({
          $0.box.top - blocks[index + 1].top > (blocks[index + 1].top - table.box.bottom) * 3
        }) ?? true
      {
        table.grid.caption = blocks.remove(at: index + 1).text
      }
      blocks[index].table = table
    }
  }

  /// A line in brackets.
  private static func takeUnitNote(from text: inout String) -> String? {
    guard text.utf8.first == 0x28, text.utf8.last == 0x29, text.utf8.count <= longestCaption else { return nil }
    defer { text = "" }
    return text
  }

  /// A short line, or the sentence that leads from a paragraph into the table.
  private static func takeCaption(from text: inout String) -> String? {
    let isWhole = text.utf8.count <= longestCaption && (isNumbered(text) || !text.endsSentence)
    let start =
      isWhole
      ? text.startIndex
      : text.ranges(of: ". ").last { text[$0.upperBound...].first?.isUppercase == true }?.upperBound ?? text.startIndex
    let last = String(text[start...])
    guard
      isWhole
        || (last.utf8.count <= longestCaption && (last.hasSuffix(":") || last.hasSuffix(")") || last.hasSuffix(").")))
    else { return nil }
    text = String(text[..<start].dropLast())
    return last
  }

  /// As "Table 2:" is, in any language.
  private static func isNumbered(_ text: String) -> Bool {
    let words = text.split(separator: " ", maxSplits: 2)
    return words.count == 3 && words[0].lowercased().hasPrefix("tab") && words[1].contains { $0.isNumber || $0 == "I" }
      && !String(words[2]).startsLowercase
  }
}
