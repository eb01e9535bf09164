import PDFWire

/// A strip of white between two columns of text. The gap between a table's columns looks the same, but there the
/// two sides keep step, row by row.
struct Gutter {
  let x: Float
  /// The middles of the first and last lines beside it.
  let span: ClosedRange<Float>
  let score: Int

  /// Nil when the two sides are not columns.
  init?(at x: Float, beside fragments: [Fragment]) {
    let (before, after) = (fragments.filter { $0.box.midX < x }, fragments.filter { $0.box.midX >= x })
    guard before.count >= 2, after.count >= 2 else { return nil }
    let left = Side(before.rows.compactMap(\.last)) { _ in true }
    let right = Side(after.rows.compactMap(\.first)) { $0.box.left < x + $0.size * 4 }
    guard Self.areColumns(left, right) else { return nil }
    let middles = fragments.map(\.midY)
    self.x = x
    span = (middles.min() ?? 0)...(middles.max() ?? 0)
    score = 1 + min(left.proseLines, right.proseLines) * 4 + left.proseLines + right.proseLines
  }

  private static func areColumns(_ left: Side, _ right: Side) -> Bool {
    if left.hasTable(beside: right) || right.hasTable(beside: left) { return true }
    if left.isList && right.isList { return true }
    switch (left.isProse, right.isProse) {
    case (true, true):
      let (fewer, more) = left.blocks.count <= right.blocks.count ? (left, right) : (right, left)
      return fewer.blocks.count < 3 || fewer.shareOfBlocks(inStepWith: more, within: 0.25) < 0.85
    case (true, false), (false, true):
      let (prose, other) = left.isProse ? (left, right) : (right, left)
      guard let linesInStep = other.shareOfLines(inStepWith: prose) else { return false }
      if other.blocks.count >= 2 && other.shareOfBlocks(inStepWith: prose, within: 0.6) >= 0.75 { return false }
      return linesInStep < 0.7 || (right.isList && left.isProse)
    case (false, false):
      // Two long lists, such as references or an index, drift apart.
      guard left.longLines >= 8, right.longLines >= 8, let linesInStep = left.shareOfLines(inStepWith: right) else {
        return false
      }
      return linesInStep < 0.6 && left.shareOfBlocks(inStepWith: right, within: 0.6) < 0.75
    }
  }

  /// The lines nearest to a gutter on one side of it.
  private struct Side {
    let lines: [Fragment]
    /// Lines with no extra space between them.
    private(set) var blocks: [Box] = []
    /// Lines of some length whose sentence goes on in the next.
    private(set) var proseLines: Int = 0

    init(_ lines: [Fragment], isNear: (Fragment) -> Bool) {
      self.lines = lines
      let gaps = zip(lines, lines.dropFirst()).map { ($1.box.top - $0.box.bottom) / $1.size }.filter { $0 > -0.3 }
        .sorted()
      let tight = min(gaps.isEmpty ? 0 : gaps[gaps.count / 5], 0.6) + 0.25
      for (index, line) in lines.enumerated() {
        if let last = blocks.last, line.box.top - last.bottom < line.size * tight {
          blocks[blocks.count - 1] = last.union(line.box)
        } else {
          blocks.append(line.box)
        }
        guard Self.isLong(line), isNear(line) else { continue }
        let next = lines[(index + 1)...].prefix(3).first { $0.overlapsAcross(line.box) }
        if let next, next.midY - line.midY < line.size * 2.2, line.runsOn(into: next) { proseLines += 1 }
      }
    }

    var isProse: Bool { proseLines >= 2 && proseLines * 8 >= lines.count }
    var isList: Bool { lines.count >= 2 && lines.count { $0.text.startsListItem } * 2 > lines.count }
    var longLines: Int { lines.count(where: Self.isLong) }

    /// A ruled table is whole, so what stands beside it is another column.
    func hasTable(beside other: Side) -> Bool {
      lines.contains { line in line.table != nil && other.lines.contains { abs($0.midY - line.midY) < line.size } }
    }

    private static func isLong(_ line: Fragment) -> Bool {
      line.box.width > line.size * 9.5 && (line.pieces.count >= 3 || line.text.utf8.count > 27)
    }

    /// Of the lines that have one beside them, the share that is level with it, or centred on two. Nil if too few.
    func shareOfLines(inStepWith other: Side) -> Float? {
      var (beside, level, index) = (0, 0, 0)
      for line in lines {
        while index + 1 < other.lines.count && other.lines[index + 1].midY <= line.midY { index += 1 }
        let (above, below) = (other.lines[index].midY, other.lines[min(index + 1, other.lines.count - 1)].midY)
        let distance = min(abs(above - line.midY), abs(below - line.midY))
        guard distance < line.size else { continue }
        beside += 1
        if distance < line.size * 0.15 || abs((above + below) / 2 - line.midY) < line.size * 0.08 { level += 1 }
      }
      return beside >= 2 ? Float(level) / Float(beside) : nil
    }

    /// The share of the blocks that start level with one on the other side, or are centred on one.
    func shareOfBlocks(inStepWith other: Side, within ems: Float) -> Float {
      let slack = lines.usualSize * ems
      let level = blocks.count { block in
        other.blocks.contains { abs($0.top - block.top) < slack || abs($0.midY - block.midY) < slack / 2 }
      }
      return Float(level) / Float(max(blocks.count, 1))
    }
  }
}
