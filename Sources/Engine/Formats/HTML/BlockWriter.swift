/// Gathers the loose text of a marked-up document into paragraphs, headings, list items and table rows.
final class BlockWriter {
  /// A cell with more than this in several paragraphs is a page's layout, not a table's value.
  private static let longestCell: Int = 600

  let pages: Paginator
  /// What the next line starts with, such as a bullet.
  var marker: String = ""
  private var text: [UInt8] = []
  private var cells: [String] = []
  private var isInCell: Bool = false
  private var isAfterRaising: Bool = false
  private var spacing: Paginator.Spacing = .blankLine

  init(pages: Paginator) { self.pages = pages }

  var isInRow: Bool { isInCell || !cells.isEmpty }

  func write(_ bytes: some Collection<UInt8>) {
    if isAfterRaising && bytes.first?.isDigit == true { text.append(0x5E) }
    isAfterRaising = false
    text += bytes
  }

  /// Raised text follows. After a digit it must not read as more of the same number.
  func markRaised() { isAfterRaising = text.last?.isDigit == true }

  /// The text since the last line ended, which is then no longer part of it.
  func takeText() -> String {
    defer { text.removeAll(keepingCapacity: true) }
    return String(decoding: text, as: UTF8.self).cleaned
  }

  func endLine() throws {
    if isInCell && text.count < Self.longestCell { return text.append(0x20) }
    if isInRow { try endRow() } else { try add(takeText()) }
  }

  func endBlock() throws {
    try endLine()
    if !isInRow { spacing = .blankLine }
  }

  /// With a level, the heading also enters the outline.
  func endHeading(level: Int?) throws {
    let title = takeText()
    try pages.addHeading(title.isEmpty ? title : marker + title, level: level)
    (marker, spacing) = ("", .blankLine)
  }

  func startCell() throws {
    if isInCell { endCell() } else if cells.isEmpty { try add(takeText()) }
    isInCell = true
  }

  func endCell() {
    if isInCell { cells.append(takeText()) }
    isInCell = false
  }

  func endRow() throws {
    endCell()
    try add(TableRow.line(of: cells + [takeText()]))
    cells.removeAll()
  }

  private func add(_ line: String) throws {
    guard !line.isEmpty else { return }
    try pages.add(marker + line, after: spacing)
    (marker, spacing) = ("", .nextLine)
  }
}
