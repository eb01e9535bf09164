import PDFWire

/// A table's grid, with what its place on the page tells about it.
struct PlacedTable {
  struct Cell {
    let lines: [Fragment]
    let columns: Range<Int>
    var rows: Int = 1

    var text: String { lines.reduce(into: "") { $0.appendWrapped(TableRow.closingUpSigns($1.text)) } }
  }

  private static let mostHeaderRows: Int = 5

  var grid: Table
  let box: Box
  /// Where each column ends, from the end of the first.
  let columnEnds: [Float]
  /// True when its type or its words show a header, which is otherwise only a guess.
  let hasMarkedHeader: Bool

  /// Each row has the cells that start in it, the empty ones too. `edges` has the sides of the columns.
  static func block(rows: [[Cell]], edges: [Float], rules: Rules) -> TextBlock {
    let fragments = rows.joined().flatMap(\.lines)
    var grid = Table(rows: rows.map { $0.map { Table.Cell(text: $0.text, columns: $0.columns.count, rows: $0.rows) } })
    let marked = max(styledRows(of: rows, rules: rules), rowsAboveFigures(rows))
    // A head that spans rows takes them all.
    let reach = rows.prefix(marked).enumerated().flatMap { index, row in row.map { index + $0.rows } }.max() ?? 0
    grid.headerRows = reach < min(rows.count, mostHeaderRows + 1) ? reach : marked
    grid.findHead()
    takeUnitNote(in: &grid)
    let text = grid.rows.map { $0.map(\.text).joined(separator: " | ") }.joined(separator: " | ")
    var block = TextBlock(.table, text: text, from: fragments, isTight: false)
    block.sources = sources(of: rows, width: edges.count - 1)
    block.table = PlacedTable(
      grid: grid, box: fragments.bounds, columnEnds: edges.dropFirst().map { $0 - edges[1] },
      hasMarkedHeader: marked > 0)
    return block
  }

  /// True when it has the columns of another, and so may be the rest of it.
  func linesUp(with other: PlacedTable) -> Bool {
    let slack = max(box.width, other.box.width) / 8
    return columnEnds.count == other.columnEnds.count
      && zip(columnEnds, other.columnEnds).allSatisfy { abs($0 - $1) < slack }
  }

  /// The opening rows that are bold or shaded where the others are not.
  private static func styledRows(of rows: [[Cell]], rules: Rules) -> Int {
    let printed = rows.prefix(mostHeaderRows + 3).map { $0.flatMap(\.lines) }
    let bold = printed.map { $0.allSatisfy(\.isBold) }
    let shaded = printed.map { $0.allSatisfy { rules.shade(behind: $0.box) != nil } }
    // Every other row may be shaded, which marks none of them.
    let styles = [bold] + (shaded.drop(while: \.self).count(where: \.self) == 0 ? [shaded] : [])
    return styles.map { style in
      let styled = rows.prefix(style.prefix(while: \.self).count)
      let plain = styled.prefix { row in
        !row.contains { Table.Content($0.text) == .amount && $0.columns.lowerBound > 0 }
      }
      guard styled.count < printed.count, plain.count <= mostHeaderRows else { return 0 }
      return plain.lastIndex { $0.contains { !$0.lines.isEmpty && $0.columns.lowerBound > 0 } }.map { $0 + 1 } ?? 0
    }.max() ?? 0
  }

  /// In a table of figures, the rows above the first of them that name columns and not rows.
  private static func rowsAboveFigures(_ rows: [[Cell]]) -> Int {
    let opening = rows.prefix(mostHeaderRows + 3).map { row in
      (
        hasLabel: row.first.map { $0.columns.lowerBound == 0 && !$0.lines.isEmpty } ?? false,
        values: row.filter { $0.columns.lowerBound > 0 }.map {
          $0.lines.first?.isDash == true ? .amount : Table.Content($0.text)
        }
      )
    }
    guard let figures = opening.firstIndex(where: { $0.values.contains(.amount) && $0.hasLabel }) else { return 0 }
    let last = opening[..<figures].prefix(mostHeaderRows).lastIndex { row in
      row.values.contains { $0 != .nothing }
        && (!row.hasLabel || row.values.contains(.period) && !opening[figures].values.contains(.period))
    }
    guard let end = last.map({ $0 + 1 }) else { return 0 }
    // Heads that leave columns without a name of their own have the names under them, beside a head for the labels.
    func names(_ row: Int) -> Int { opening[row].values.count { $0 != .nothing } }
    return end < figures && names(end) > names(end - 1) ? end + 1 : end
  }

  /// A row of the head, or the first under it, that has only a remark in brackets.
  private static func takeUnitNote(in grid: inout Table) {
    let index = grid.rows.prefix(grid.headerRows + 1).indices.dropFirst(grid.noteRows).first { index in
      let texts = grid.rows[index].map(\.text).filter { !$0.isEmpty }
      return texts.count == 1 && texts[0].hasPrefix("(") && texts[0].hasSuffix(")") && Table.Content(texts[0]) == .words
        && texts[0].utf8.contains(0x20) && grid.rows[...index].joined().allSatisfy { $0.rows == 1 }
    }
    guard let index, grid.headerRows > 0 else { return }
    grid.unitNote = grid.rows.remove(at: index).map(\.text).joined()
    if index < grid.headerRows { grid.headerRows -= 1 }
  }

  /// The words in the order of the written rows, which repeat a cell wherever it spans.
  private static func sources(of rows: [[Cell]], width: Int) -> [Int] {
    var places = [[[Int]]](repeating: Array(repeating: [], count: width), count: rows.count)
    for (index, row) in rows.enumerated() {
      for cell in row {
        let columns = cell.columns.count == width ? 0..<1 : cell.columns
        for covered in index..<index + cell.rows {
          for column in columns { places[covered][column] = cell.lines.flatMap(\.sources) }
        }
      }
    }
    return Array(places.joined().joined())
  }
}
