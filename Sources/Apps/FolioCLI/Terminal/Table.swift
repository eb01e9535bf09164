/// Aligned columns, with numbers to the right. Where the terminal is too narrow, the widest columns are cut.
struct Table {
  private static let gap: Int = 2
  private static let narrowest: Int = 8

  let header: [String]
  let rows: [[Text]]

  func text(width: Int) -> Text {
    let lines = [header.map { Text($0, .dim) }] + rows.map { $0.map(\.oneLine) }
    var widths = (0..<(lines.map(\.count).max() ?? 0)).map { column in
      lines.map { column < $0.count ? $0[column].columns : 0 }.max() ?? 0
    }
    while widths.reduce(-Self.gap, { $0 + $1 + Self.gap }) > width,
      let widest = widths.indices.max(by: { widths[$0] < widths[$1] }), widths[widest] > Self.narrowest
    {
      widths[widest] -= 1
    }
    let holdsNumbers = widths.indices.map { column in
      column > 0 && rows.allSatisfy { column >= $0.count || Self.isQuantity($0[column]) }
    }
    return lines.map { line in
      let used = (line.lastIndex { !$0.isEmpty } ?? -1) + 1
      return line.prefix(used).enumerated().map { column, cell in
        let fitted = cell.truncated(to: widths[column])
        let lead = Text.spaces(holdsNumbers[column] ? widths[column] - fitted.columns : 0)
        return (lead + fitted).padded(to: column == used - 1 ? 0 : widths[column] + Self.gap)
      }.joined()
    }.joined(separator: "\n")
  }

  private static func isQuantity(_ cell: Text) -> Bool {
    let unit = cell.rendered(inColour: false).drop { $0.isNumber || ",.@".contains($0) }
    return ["", " bytes", " kB", " MB", " GB"].contains(unit)
  }
}
