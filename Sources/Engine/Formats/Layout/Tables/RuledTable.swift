import PDFWire

/// A table that its rules mark out. It is taken off the page before columns are looked for.
final class RuledTable {
  /// A box in the margin is a running head, whatever its rules.
  private static let margin: Float = 0.14

  let box: Box
  let size: Float
  let blocks: [TextBlock]

  static func take(from pieces: inout [Piece], sideways: [Piece], rules: Rules, pageHeight: Float, isMirrored: Bool)
    -> [RuledTable]
  {
    var sideways = sideways
    return Lattice.all(in: rules).compactMap { lattice in
      guard lattice.box.bottom > pageHeight * margin || lattice.ys.count > 4,
        lattice.box.top < pageHeight * (1 - margin),
        let table = RuledTable(lattice, among: pieces, sideways: sideways, rules: rules, isMirrored: isMirrored)
      else { return nil }
      pieces.removeAll { lattice.box.contains(centreOf: $0.box) }
      sideways.removeAll { lattice.box.contains(centreOf: $0.box) }
      return table
    }
  }

  /// Nil for a chart, a diagram or a page's frame.
  private init?(_ lattice: Lattice, among pieces: [Piece], sideways: [Piece], rules: Rules, isMirrored: Bool) {
    var contents = [[Piece]](repeating: [], count: lattice.cells.count)
    var (count, crossing) = (0, 0)
    for piece in pieces where lattice.box.contains(centreOf: piece.box) {
      let cell = lattice.cell(at: piece.box)
      let bounds = lattice.bounds(of: lattice.cells[cell]).grown(by: piece.size / 2)
      if piece.box.left < bounds.left || piece.box.right > bounds.right { crossing += 1 }
      contents[cell].append(piece)
      count += 1
    }
    guard count > 0, crossing * 10 <= count else { return nil }
    var lines = contents.map { $0.isEmpty ? [] : FragmentFinder.fragments(of: $0, isMirrored: isMirrored).rows }
    for line in sideways where lattice.box.contains(centreOf: line.box) {
      lines[lattice.cell(at: line.box)].append([Fragment([line], isMirrored: false)])
    }
    let bands = (0..<lattice.ys.count - 1).map { row in
      Set((0..<lattice.xs.count - 1).map { lattice.cell(row: row, column: $0) }).filter { !lines[$0].isEmpty }.sorted()
    }
    let full = bands.filter { $0.count >= 2 }
    let isFrame =
      full.count <= 3 && lines.contains { $0.count > 15 && $0.count { $0[0].pieces.count > 5 } * 2 > $0.count }
    guard Set(full).count >= 2, !isFrame, lines.count(where: { !$0.isEmpty }) * 4 >= lines.count else { return nil }

    let all = Array(lines.joined().joined())
    guard !Self.hasLabelsOutside(lattice.box, lines: all.rows, among: pieces) else { return nil }
    (box, size) = (lattice.box, all.usualSize)
    if Self.lacksRules(lattice, lines: lines, bands: full) {
      guard all.reduce(0, { $0 + $1.pieces.count }) < all.count * 6 else { return nil }
      blocks = RowFinder.blocks(of: all.rows[...], rules: rules)
    } else {
      blocks = [Self.block(of: lattice, lines: lines, rules: rules)]
    }
  }

  /// Lines as wide as the table, which hold its place among the page's own.
  var standIns: [Fragment] {
    let count = Int(min(max(box.height / (size * 1.2), 2), 100))
    let pitch = box.height / Float(count)
    return (0..<count).map { index in
      let top = box.top + Float(index) * pitch
      return Fragment(standingFor: self, in: Box(left: box.left, top: top, right: box.right, bottom: top + pitch))
    }
  }

  /// Some tables box only their figures.
  private static func hasLabelsOutside(_ box: Box, lines: [[Fragment]], among pieces: [Piece]) -> Bool {
    let labelled = lines.count { line in
      line.allSatisfy(\.isNumber)
        && pieces.contains { $0.box.right < box.left && abs($0.box.midY - line[0].midY) < $0.size * 0.15 }
    }
    return labelled * 2 > lines.count
  }

  /// True when the rules part only groups of rows or columns, as is usual in papers and accounts.
  private static func lacksRules(_ lattice: Lattice, lines: [[[Fragment]]], bands: [[Int]]) -> Bool {
    let printed = Array(lines.joined())
    let split = printed.count { line in
      line.count > 1 && line.dropFirst().contains(where: \.isNumber) && line.count { $0.text.utf8.count > 1 } > 1
    }
    if split >= 3 && split * 6 >= printed.count { return true }
    return bands.contains { band in
      let cells = band.filter { lattice.cells[$0].rows.count == 1 }.map { lines[$0] }
      let figures = cells.map { $0.count { $0.allSatisfy(\.isNumber) } }.max() ?? 0
      // A line that starts with a capital, or with a figure, is not the rest of the one above.
      let starts = cells.map { $0.count { !$0[0].text.startsLowercase && !$0[0].startsItem } }
      if figures >= 2, starts.count(where: { $0 >= figures }) >= 2, figures > 2 || starts.first == 2 && band != bands[0]
      {
        return true
      }
      return bands.count <= 3 && starts.count >= 2 && starts.allSatisfy { $0 >= 4 }
    }
  }

  private static func block(of lattice: Lattice, lines: [[[Fragment]]], rules: Rules) -> TextBlock {
    var rows = [[PlacedTable.Cell]](repeating: [], count: lattice.ys.count - 1)
    for (cell, lines) in zip(lattice.cells, lines) {
      rows[cell.rows.lowerBound].append(
        PlacedTable.Cell(lines: lines.map(Fragment.init(joining:)), columns: cell.columns, rows: cell.rows.count))
    }
    return PlacedTable.block(rows: rows, edges: lattice.xs, rules: rules)
  }
}
