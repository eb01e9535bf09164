import PDFWire

/// Gathers a table's printed lines into rows, so that a cell which wraps stays in its row.
/// Where no rule says, this goes by spacing and by the words.
struct RowFinder {
  private struct Cell {
    var lines: [Fragment]
    var box: Box
    var last: Fragment
  }

  /// Lines with less white than this between them, in ems, may be one cell.
  private let tightGap: Float
  /// True when the rows are set apart, so that lines which are not must be one row.
  private let isPadded: Bool
  private let firstColumnEnd: Float

  /// The usual white above a row, in ems.
  private let rowGap: Float
  /// True when short cells are centred on tall ones, so that a row starts above its first cell.
  private let isCentred: Bool
  private let isNumeric: Bool
  /// The cells of the line that has the most.
  private let columns: [Box]
  private var rowCount: Int = 0
  private var cells: [Cell] = []
  private var isHead: Bool = true

  static func blocks(of table: ArraySlice<[Fragment]>, rules: Rules) -> [TextBlock] {
    let lines = CellCutting.cells(of: table, rules: rules)
    var finder = RowFinder(lines)
    // Whether a rule runs over each line, from side to side.
    let width = Array(lines.joined()).bounds.width
    let isRuled =
      [true]
      + zip(lines, lines.dropFirst()).map { above, below in
        rules.level(from: above[0].midY, to: below[0].midY).reduce(0) {
          $0 + $1.intersection(above.bounds.union(below.bounds).grown(by: width)).width
        } > width * 0.9
      }
    let starts = isRuled.indices.filter { isRuled[$0] } + [lines.count]
    let bands = zip(starts, starts.dropFirst()).map { lines[$0..<$1] }
    let rulesEveryRow =
      bands.count >= 4 && !bands.contains { $0.count { $0.contains(where: \.isNumber) } > 1 || $0.count > 12 }
      && bands.count {
        $0.count { $0.count > 1 && !$0[0].text.startsLowercase && $0[0].box.left < finder.firstColumnEnd } > 1
      } * 3 < bands.count
    var rows: [ColumnGrid.Row] = []
    for (index, line) in lines.enumerated() {
      let isParted = finder.cells.contains { cell in
        line.contains { $0.overlapsAcross(cell.box) && rules.rule(under: cell.last.box, over: $0.box) != nil }
      }
      let followsHeading =
        line.count > 1 && finder.cells.count == 1 && finder.cells[0].last.isBold
        && line[0].overlapsAcross(finder.cells[0].box)
      let isBoxedIn =
        rulesEveryRow && !isRuled[index] && !rows.isEmpty && !followsHeading
        && line.allSatisfy { fragment in finder.cells.count { fragment.overlapsAcross($0.box) } <= 1 }
      if index > 0,
        isParted || (followsHeading && line.bounds.top - finder.cells[0].box.bottom > line.usualSize * 0.6)
          || !(isBoxedIn || finder.continuesRow(line))
      {
        rows.append(finder.endRow())
      }
      finder.add(line)
    }
    return ColumnGrid.blocks(of: rows + [finder.endRow()], rules: rules)
  }

  private init(_ lines: [[Fragment]]) {
    let pairs = Array(zip(lines, lines.dropFirst()))
    let gaps = pairs.map { ($1.bounds.top - $0.bounds.bottom) / $1.usualSize }
    let tightGap = min(max(gaps.filter { $0 > -0.25 }.min() ?? 0, 0) + 0.22, 0.6)
    let loose = gaps.count { $0 >= tightGap }
    let stacksNumbers = zip(pairs, gaps).contains { pair, gap in
      gap < tightGap
        && pair.1.contains { below in below.isNumber && pair.0.contains { $0.isNumber && $0.overlapsAcross(below.box) }
        }
    }
    self.tightGap = tightGap
    isPadded = loose >= 2 && loose * 6 >= gaps.count && !stacksNumbers
    let left = lines.map { $0[0].box.left }.min() ?? 0
    let firstColumnEnd =
      lines.filter { $0.count > 1 }.map { $0[1].box.left - $0[1].size }.min().map { max($0, left + 1) } ?? left
    self.firstColumnEnd = firstColumnEnd
    columns = lines.reversed().max { $0.count < $1.count }?.map(\.box) ?? []
    isNumeric = stacksNumbers
    let starts = zip(pairs, gaps).filter { pair, _ in pair.1.count > 1 && pair.1[0].box.left < firstColumnEnd }.map(\.1)
      .sorted()
    rowGap = starts.isEmpty ? 0 : starts[starts.count / 2]
    let straddled = zip(pairs, gaps).count { pair, gap in
      guard pair.0[0].box.left >= firstColumnEnd, pair.1[0].box.left < firstColumnEnd else { return false }
      let isMidCell = pair.1.contains { $0.overlapsAcross(pair.0[0].box) && $0.text.startsLowercase }
      return gap < -0.25 || (gap < tightGap && isMidCell && !pair.0[0].text.startsLowercase)
    }
    isCentred = straddled >= 2
  }

  private func continuesRow(_ line: [Fragment]) -> Bool {
    let em = line.usualSize
    var stacked: [(above: Fragment, below: Fragment)] = []
    for fragment in line {
      let above = cells.filter { fragment.overlapsAcross($0.box) }
      guard above.count <= 1 else { return false }
      if let cell = above.first {
        guard stacked.last?.above !== cell.last else { return false }
        stacked.append((cell.last, fragment))
      }
    }
    if stacked.contains(where: { $0.above.isNumber && $0.below.isNumber && $0.above.text.utf8.last?.isDigit != false })
      || stacked.count(where: { $0.above.isNumber && $0.below.isNumber }) > 1
    {
      return false
    }
    // One head over a row of years is the head of them all.
    if isHead, cells.count == 1, line.count(where: \.isYear) > 1 { return false }
    // A bold line among plain ones is a heading within the table.
    if line.count == 1, let (above, below) = stacked.first, below.isBold, !above.isBold { return false }
    let bounds = cells.reduce(cells[0].box) { $0.union($1.box) }
    let gap = (line.bounds.top - bounds.bottom) / em
    let skipsFirstColumn = line[0].box.left >= firstColumnEnd
    let lacksFirstColumn = cells[0].box.left >= firstColumnEnd
    let isHead = isHead && lacksFirstColumn
    let runsOn = stacked.first.map { $0.above.runsOn(into: $0.below) } == true
    let wraps = runsOn || stacked.contains { Self.isCutShort($0.above.text) }
    let hasNumbers = line.contains(where: \.isNumber)
    if isCentred && gap < 0.6 && (!isHead || runsOn) {
      if lacksFirstColumn { return !cells[0].last.isBold }
      if skipsFirstColumn && line[0].midY > cells[0].box.bottom && !runsOn {
        return line[0].midY < cells[0].box.midY * 2 - bounds.top
      }
    }
    if gap >= tightGap {
      // A cell may hold several paragraphs.
      guard !hasNumbers, stacked.count == line.count, cells.count > 1 else { return false }
      return skipsFirstColumn
        ? gap < rowGap * 0.8 || (line.count == 1 && gap < 0.9) : line.count == 1 && gap < 0.6 && wraps
    }
    let apart = stacked.map { $0.below.box.top - $0.above.box.bottom > em * max(tightGap, 0.5) }
    if apart.count(where: \.self) >= max(2, apart.count / 2 + 1) && !(runsOn && !apart[0]) { return false }
    if gap < -0.3 || isPadded { return true }
    let hasFigures = line.contains { $0.isNumber && !$0.isYear }
    if isHead { return !stacked.isEmpty && !hasFigures }
    if isNumeric && rowCount == 0 && line.count > 1 && !hasFigures && line.allSatisfy(\.isBold) { return true }
    if skipsFirstColumn { return (line.count < columns.count && !hasNumbers) || wraps }
    if cells.count == 1 && line.count > 1 && isFullLabel(cells[0].last, before: line[0]) { return true }
    // A dense table can have a lowercase word at the start of every row.
    return wraps && (line.count < cells.count || cells.count < columns.count || Self.isCutShort(stacked[0].above.text))
  }

  /// True when a label stops because the first column does, and so is not a heading within the table.
  private func isFullLabel(_ label: Fragment, before next: Fragment) -> Bool {
    label.pieces.count > 2 && !label.text.endsSentence && label.isBold == next.isBold
      && label.box.right + next.pieces[0].box.width + label.size > firstColumnEnd
  }

  private static func isCutShort(_ text: String) -> Bool {
    guard text.utf8.count > 2, let last = text.utf8.last else { return false }
    return "-/,&".utf8.contains(last)
      || [" and", " of", " or", " the", " to", " for", " in", " from"].contains(where: text.hasSuffix)
  }

  private mutating func add(_ line: [Fragment]) {
    for fragment in line {
      if let index = cells.firstIndex(where: { fragment.overlapsAcross($0.box) }) {
        cells[index].lines.append(fragment)
        cells[index].box = cells[index].box.union(fragment.box)
        cells[index].last = fragment
      } else {
        cells.append(Cell(lines: [fragment], box: fragment.box, last: fragment))
      }
    }
    cells.sort { $0.box.left < $1.box.left }
  }

  private mutating func endRow() -> ColumnGrid.Row {
    defer { (cells, rowCount) = ([], rowCount + 1) }
    isHead = isHead && cells[0].box.left >= firstColumnEnd
    return cells.map(\.lines)
  }
}
