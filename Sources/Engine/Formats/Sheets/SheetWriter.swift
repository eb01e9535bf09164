import FolioText

/// Sets a sheet's rows on pages as they come, each page under its table's head and named for the rows on it.
final class SheetWriter {
  /// A cell that has text, in its column from 0.
  typealias Placed = (column: Int, cell: Table.Cell)

  private struct Row {
    let number: Int
    /// With those that come down from the rows above.
    let cells: [Placed]

    var contents: [Int: Table.Content] { Dictionary(cells.map { ($0.column, Table.Content($0.cell.text)) }) { $1 } }
  }

  /// Excel's limit.
  static let mostColumns: Int = 16_384
  /// How many rows are looked at to find a table's head.
  private static let openingRows: Int = 20

  let pages: Paginator
  private var name: String = ""
  private var spans: [(placed: Placed, lastRow: Int)] = []
  /// Rows that may open a table.
  private var held: [Row] = []
  private var table: (notes: [String], header: [Row], firstColumn: Int)?
  private var lastRow: Row?
  private var lastNumber: Int = 0
  private var rowsOnPage: ClosedRange<Int>?

  init(_ reading: Reading) {
    pages = Paginator(reading, isEstimating: true)
    pages.labelOfContent = { [unowned self] in
      let rows = rowsOnPage.take().map {
        $0.count == 1 ? "row \($0.lowerBound)" : "rows \($0.lowerBound)-\($0.upperBound)"
      }
      return [name.nonEmpty, rows].compactMap { $0 }.joined(separator: ", ")
    }
  }

  func startSheet(_ title: String) throws {
    try endSheet()
    if !pages.isPageEmpty { try pages.turnPage() }
    name = String(title.cleaned.prefix(64))
  }

  /// Rows come in order, numbered from 1.
  func add(row number: Int, _ own: [Placed]) throws {
    guard !own.isEmpty else { return }
    if lastNumber == 0 { try pages.addHeading(name, level: 1) }
    spans.removeAll { $0.lastRow < number }
    let row = Row(number: number, cells: (own + spans.map(\.placed)).sorted { $0.column < $1.column })
    spans += own.filter { $0.cell.rows > 1 }.prefix(Self.mostColumns - spans.count).map {
      ($0, number + $0.cell.rows - 1)
    }
    // An empty row may only space the rows, or may part two tables.
    let followsGap = number > lastNumber + 1
    lastNumber = max(number, 1)
    guard table == nil || followsGap || !held.isEmpty else { return try write(row) }
    held.append(row)
    if held.count >= Self.openingRows { try settle() }
  }

  func endSheet() throws {
    while !held.isEmpty { try settle() }
    try pages.endTable()
    (table, spans, lastRow, lastNumber) = (nil, [], nil, 0)
  }

  /// Writes the held rows up to the next empty one, as a new table if they open as one.
  private func settle() throws {
    let first = held.compactMap(\.cells.first?.column).min() ?? 0
    let firstGap = held.indices.dropFirst().first {
      held[$0].number > held[$0 - 1].number + 1 && held[$0 - 1].cells.count > 2
    }
    var opening = Table(rows: held.map { Self.spaced($0.cells, from: first) })
    opening.findHead(isExpected: true)
    var start = 0
    if table == nil || opensTable(opening) {
      // Rows well after the head may belong to another table, so they do not place this one.
      let own = held[..<max(firstGap ?? held.count, opening.headerRows)]
      let notes = held[..<opening.noteRows].map { row in
        // Words that stand apart may head groups of columns, and so keep their places.
        Self.spaced(row.cells, from: first).contains { $0.text.isEmpty } && row.cells.count > 1
          ? Self.line(of: row, from: first) : row.cells.map(\.cell.text).joined(separator: " ")
      }
      table = (
        notes, Array(held[opening.noteRows..<opening.headerRows]), own.compactMap(\.cells.first?.column).min() ?? 0
      )
      try pages.endTable()
      startTable()
      start = opening.headerRows
    }
    let end = held.indices.dropFirst(start + 1).first { held[$0].number > held[$0 - 1].number + 1 } ?? held.count
    for row in held[start..<end] { try write(row) }
    held.removeFirst(end)
  }

  /// True for a header that is not just a row with words where the table has figures.
  private func opensTable(_ opening: Table) -> Bool {
    guard opening.headerRows > opening.noteRows, let above = lastRow?.contents,
      held[..<opening.noteRows].allSatisfy({ $0.cells.count == 1 })
    else { return false }
    let (header, below) = (held[opening.noteRows].contents, held[opening.headerRows].contents)
    let headsFigures = header.contains { $0.value != .amount && below[$0.key] == .amount }
    let repeatsNoRow = header.count > 1 && !header.allSatisfy { above[$0.key] == $0.value }
    let isNamed = held[opening.noteRows].cells.allSatisfy {
      $0.cell.text.unicodeScalars.count > 1 && $0.cell.text.lowercased() != "n/a"
    }
    return repeatsNoRow && isNamed
      && (headsFigures
        || Set(header.keys) != Set(above.keys) && Set(header.keys) == Set(below.keys) && opening.noteRows > 0)
  }

  private func startTable() {
    guard let (notes, header, first) = table else { return }
    pages.startTable(Table.Head(notes: notes, header: header.map { Self.line(of: $0, from: first) }))
  }

  private func write(_ row: Row) throws {
    if let column = row.cells.first?.column, column < table?.firstColumn ?? 0 {
      table?.firstColumn = column
      startTable()
    }
    try pages.addRow(Self.line(of: row, from: table?.firstColumn ?? 0))
    rowsOnPage = min(rowsOnPage?.lowerBound ?? row.number, row.number)...max(rowsOnPage?.upperBound ?? 0, row.number)
    if row.cells.count > 1 { lastRow = row }
  }

  /// The cells with empty ones for the columns between them.
  private static func spaced(_ cells: [Placed], from first: Int) -> [Table.Cell] {
    var (row, next) = ([Table.Cell](), first)
    for (column, cell) in cells {
      row += repeatElement(Table.Cell(text: ""), count: max(column - next, 0)) + [cell]
      next = column + cell.columns
    }
    return row
  }

  private static func line(of row: Row, from first: Int) -> String {
    if row.cells.count == 1, row.cells[0].column == first { return Table.line(of: [row.cells[0].cell.text]) }
    var texts: [String] = []
    for cell in spaced(row.cells, from: first) {
      // Long text is merged across columns to give it room, and is not their value.
      let width = max(min(cell.columns, mostColumns - texts.count), 1)
      texts += [cell.text] + repeatElement(cell.text.utf8.count > 200 ? "" : cell.text, count: width - 1)
    }
    return Table.line(of: texts)
  }
}
