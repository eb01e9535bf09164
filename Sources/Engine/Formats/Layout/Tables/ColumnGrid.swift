import PDFWire

/// Finds the columns of a table that has no rules between them, from where its rows' cells stand.
struct ColumnGrid {
  /// The lines of each of a row's cells, from left to right.
  typealias Row = [[Fragment]]

  private static let mostColumns: Int = 64

  private let rules: Rules
  private var columns: [Box] = []

  /// Tables that follow each other closely arrive as one run of rows.
  static func blocks(of rows: [Row], rules: Rules) -> [TextBlock] {
    let left = rows.map { $0[0].bounds.left }.min() ?? 0
    let labelEnd = rows.filter { $0.count > 1 && hasFigures($0) }.map { $0[1].bounds.left }.min() ?? left
    var starts = [0]
    var figures: Int?
    for (index, row) in rows.enumerated() {
      if opensAnotherTable(row, after: rows[starts[starts.count - 1]..<index]) {
        starts.append(index)
        figures = nil
      } else if hasFigures(row) {
        figures = index
      } else if let last = figures, rows[index...].prefix(6).contains(where: hasFigures),
        row.count(where: { Table.Content($0[0].text) == .period }) >= 2
          && !rows[last].contains(where: { Table.Content($0[0].text) == .period })
          || (row[0].bounds.right > labelEnd && row[0].bounds.left > (left + labelEnd) / 2
            && row.allSatisfy { $0[0].isBold })
      {
        starts.append(rows[last + 1..<index].firstIndex { $0[0].bounds.right > labelEnd } ?? index)
        figures = nil
      }
    }
    return zip(starts, starts.dropFirst() + [rows.count]).flatMap { start, end in
      // Lone lines between one table's last figures and the next one's head lead into the next.
      let last = end < rows.count ? rows[start..<end].lastIndex { $0.count > 1 }.map { $0 + 1 } ?? end : end
      let part = Array(rows[start..<last])
      return (table(of: part, rules: rules).map { [$0] } ?? loose(part))
        + rows[last..<end].map {
          TextBlock(.paragraph, text: PlacedTable.Cell(lines: $0[0], columns: 0..<1).text, from: $0[0], isTight: false)
        }
    }
  }

  /// A bold head with other columns than the plain rows before, and a line of its own over it.
  private static func opensAnotherTable(_ row: Row, after earlier: ArraySlice<Row>) -> Bool {
    guard row.count > 1, earlier.last?.count == 1, row.allSatisfy({ $0[0].isBold }), !hasFigures(row) else {
      return false
    }
    let plain = earlier.filter { $0.count > 1 && !$0[1][0].isBold }
    return plain.count >= 2 && !plain.contains { $0.count == row.count }
      && earlier.last?[0].bounds.left ?? 0 < row[0].bounds.right
  }

  private static func hasFigures(_ row: Row) -> Bool {
    row.dropFirst().contains { $0[0].isDash || Table.Content($0[0].text) == .amount }
  }

  /// Rows that make no grid, such as the labels of a chart.
  private static func loose(_ rows: [Row]) -> [TextBlock] {
    rows.enumerated().map { index, row in
      let cells = row.map { PlacedTable.Cell(lines: $0, columns: 0..<1).text }
      return TextBlock(.row, text: TableRow.line(of: cells), from: Array(row.joined()), isTight: index > 0)
    }
  }

  private static func table(of rows: [Row], rules: Rules) -> TextBlock? {
    let split = rows.filter { $0.count > 1 }
    guard split.count >= 2, let widest = split.map(\.count).max(), widest <= mostColumns else { return nil }
    // Heads above the lowest may span, and so say nothing of where columns are.
    let body = rows.prefix(8).firstIndex(where: hasFigures) ?? 0
    let lowestHead = rows[..<body].lastIndex { $0.count > 1 } ?? body
    var grid = ColumnGrid(rules: rules)
    guard grid.findColumns(of: rows[lowestHead...].filter { $0.count > 1 }), grid.columns.count <= widest + 2,
      split.reduce(0, { $0 + $1.count }) * 5 >= split.count * grid.columns.count * 2
    else { return nil }
    let cells = rows.indices.map { index in
      grid.cells(
        of: rows[index], over: index < body ? rows[index + 1].map(\.bounds)[0] : nil,
        isLowest: index >= lowestHead && rows[index].count > 1)
    }
    return PlacedTable.block(rows: cells, edges: [grid.columns[0].left] + grid.columns.map(\.right), rules: rules)
  }

  /// Narrow cells come first, so that a wide one which covers several columns is known for a span.
  private mutating func findColumns(of rows: [Row]) -> Bool {
    let cells = rows.enumerated().flatMap { index, row in row.map { (box: $0.bounds, row: index) } }
    var found: [(box: Box, rows: Set<Int>)] = []
    for cell in cells.sorted(by: { $0.box.width < $1.box.width }) {
      let met = found.indices.filter { found[$0].box.overlapsAcross(cell.box) }
      // Columns that no row fills together are one, whose cells are aligned in different ways.
      let areOne =
        met.reduce(0) { $0 + found[$1].rows.count } + 1
        == met.reduce(into: Set([cell.row])) { $0.formUnion(found[$1].rows) }.count
      guard areOne else { continue }
      var column = (box: cell.box, rows: Set([cell.row]))
      for index in met.reversed() {
        let other = found.remove(at: index)
        column = (column.box.union(other.box), column.rows.union(other.rows))
      }
      found.append(column)
      guard found.count <= Self.mostColumns * 2 else { return false }
    }
    found.sort { $0.box.left < $1.box.left }
    func gap(before index: Int) -> Float { found[index].box.left - found[index - 1].box.right }
    while let index = found.indices.dropFirst().filter({
      found[$0].rows.isDisjoint(with: found[$0 - 1].rows) && ($0 > 1 || gap(before: $0) < rows[0][0][0].size * 3)
    })
    .min(by: { gap(before: $0) < gap(before: $1) }) {
      let right = found.remove(at: index)
      found[index - 1] = (found[index - 1].box.union(right.box), found[index - 1].rows.union(right.rows))
    }
    columns = found.map(\.box)
    return columns.count >= 2
  }

  /// `below` is set for a row of the head.
  private func cells(of row: Row, over below: Box?, isLowest: Bool) -> [PlacedTable.Cell] {
    let boxes = row.map(\.bounds)
    var cells: [PlacedTable.Cell] = []
    for (index, box) in boxes.enumerated() {
      var span = covered(by: box)
      if let below, span.lowerBound > 0 {
        span = underlined(box, over: below, among: boxes) ?? (isLowest ? nil : centred(index, among: boxes)) ?? span
      } else if row.count == 1 || row[index][0].isNumber || row[index][0].pieces.count > 4 {
        // A long text reaches over empty cells, and a figure belongs to one column.
        let column = row[index][0].isNumber ? nearest(to: box) : span.lowerBound
        span = column..<column + 1
      }
      let start = max(span.lowerBound, cells.last?.columns.upperBound ?? 0)
      guard start < columns.count else {
        let last = cells.removeLast()
        cells.append(PlacedTable.Cell(lines: last.lines + row[index], columns: last.columns))
        continue
      }
      let next = index + 1 < boxes.count ? covered(by: boxes[index + 1]).lowerBound : columns.count
      cells += ((cells.last?.columns.upperBound ?? 0)..<start).map { PlacedTable.Cell(lines: [], columns: $0..<$0 + 1) }
      cells.append(PlacedTable.Cell(lines: row[index], columns: start..<max(min(span.upperBound, next), start + 1)))
    }
    return cells
  }

  private func nearest(to box: Box) -> Int {
    columns.indices.max { columns[$0].intersection(box).width < columns[$1].intersection(box).width } ?? 0
  }

  /// A column that a cell only brushes is not covered.
  private func covered(by box: Box) -> Range<Int> {
    let met = columns.indices.filter { columns[$0].intersection(box).width > min(columns[$0].width, box.width) * 0.4 }
    return (met.first ?? nearest(to: box))..<(met.last ?? nearest(to: box)) + 1
  }

  /// The columns over which a rule runs under one head alone.
  private func underlined(_ head: Box, over below: Box, among heads: [Box]) -> Range<Int>? {
    guard let rule = rules.rule(under: head, over: below), heads.count(where: rule.overlapsAcross) == 1,
      case let span = covered(by: rule), span.lowerBound > 0
    else { return nil }
    return span
  }

  /// The widest run of columns on which a head is centred, of those that are nearer to it than to its neighbours.
  private func centred(_ index: Int, among heads: [Box]) -> Range<Int>? {
    let head = heads[index]
    // One of several that is flush with its own column is not centred on anything.
    if heads.count > 1, columns.contains(where: { abs($0.right - head.right) < 1 || abs($0.left - head.left) < 1 }) {
      return nil
    }
    let own = columns.indices.dropFirst().filter { column in
      !heads.contains {
        covered(by: $0).lowerBound > 0 && abs($0.midX - columns[column].midX) < abs(head.midX - columns[column].midX)
      }
    }
    let spans = own.flatMap { first in own.filter { $0 > first }.map { first..<$0 + 1 } }
    return spans.filter { span in
      let (first, last) = (columns[span.lowerBound], columns[span.upperBound - 1])
      let pitch = (last.midX - first.midX) / Float(span.count - 1)
      return abs((first.left + last.right) / 2 - head.midX) < pitch * 0.3
    }.max { $0.count < $1.count }
  }
}
