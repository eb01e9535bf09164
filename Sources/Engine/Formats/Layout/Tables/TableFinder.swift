import PDFWire

/// Finds which lines of a column belong to tables.
enum TableFinder {
  /// More white than this, in ems, ends a table.
  private static let widestRowGap: Float = 4
  /// A line in type this much larger than the rows' is a heading between two tables.
  private static let headingScale: Float = 1.14

  static func tables(in rows: [[Fragment]]) -> [Range<Int>] {
    var tables: [Range<Int>] = []
    var index = 0
    let column = Array(rows.joined()).bounds
    while let seed = rows[index...].firstIndex(where: { $0.count > 1 }) {
      var last = seed
      for next in seed + 1..<rows.count {
        guard gap(above: next, in: rows) < widestRowGap, next - last < 16 else { break }
        if rows[next].count > 1 {
          last = next
        } else if isHeading(next, after: last, in: rows) {
          break
        } else if spansCells(rows[next][0], of: rows[last]), rows[next][0].box.left < column.left + column.width / 4 {
          break
        }
      }
      // The first and last rows' cells may wrap above and below the lines that have several.
      var (start, end) = (seed, last + 1)
      while start > index, isWrappedCell(rows[start - 1][0], of: rows[seed], gap: gap(above: start, in: rows)),
        rows[start - 1][0].box.left > rows[seed][0].box.right || rows[start - 1][0].runsOn(into: rows[start][0])
      {
        start -= 1
      }
      // A head over the figures' columns may stand well above them.
      let figures =
        rows[seed...last].compactMap { $0.dropFirst().first(where: \.isNumber)?.box.left }.min() ?? .infinity
      while start > max(index, seed - 3), case let line = rows[start - 1][0], line.box.right > figures,
        gap(above: start, in: rows) < 1.5,
        line.box.left > (rows[seed...last].map { $0[0].box.left }.min() ?? 0) / 3 + figures * 2 / 3,
        !line.text.hasSuffix("."), line.size < rows[seed].usualSize * 1.2
      {
        start -= 1
      }
      while end < rows.count, rows[end].count == 1,
        isWrappedCell(rows[end][0], of: rows[last], gap: gap(above: end, in: rows))
      {
        end += 1
      }
      tables.append(start..<end)
      index = end
    }
    return tables
  }

  private static func gap(above index: Int, in rows: [[Fragment]]) -> Float {
    (rows[index].bounds.top - rows[index - 1].bounds.bottom) / rows[index][0].size
  }

  /// Column heads are often in small type, so a heading is also larger than the row after it.
  private static func isHeading(_ index: Int, after last: Int, in rows: [[Fragment]]) -> Bool {
    let following = rows[index...].prefix(16).first { $0.count > 1 }?.usualSize ?? 0
    return rows[index][0].size > max(rows[last].usualSize, following) * headingScale
  }

  private static func spansCells(_ line: Fragment, of row: [Fragment]) -> Bool {
    line.overlapsAcross(row[0].box) && line.overlapsAcross(row[1].box)
  }

  private static func isWrappedCell(_ line: Fragment, of row: [Fragment], gap: Float) -> Bool {
    gap < (line.box.left > row[0].box.right ? 0.9 : 0.5) && row.count { line.overlapsAcross($0.box) } <= 1
      && abs(line.size - row.usualSize) < line.size * 0.2
  }
}
