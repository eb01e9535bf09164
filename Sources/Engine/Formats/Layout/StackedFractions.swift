import PDFWire

/// Joins what stands over and under a short bar in a line of text, which would otherwise be two lines of its own.
enum StackedFractions {
  /// In points. A longer bar has a whole formula on it, or is a table's.
  private static let longestBar: Float = 90
  private static let mostBars: Int = 200

  static func join(in pieces: inout [Piece], rules: Rules) {
    for bar in rules.level.lazy.filter({ $0.width < longestBar }).prefix(mostBars) {
      let near = pieces.indices.filter {
        abs(pieces[$0].box.midY - bar.top) < pieces[$0].size * 1.1
          && pieces[$0].box.overlapsAcross(bar.grown(by: pieces[$0].size))
      }
      let on = near.filter { pieces[$0].box.intersection(bar).width > 0.5 }.sorted {
        pieces[$0].box.left < pieces[$1].box.left
      }
      let (above, below) = (on.filter { pieces[$0].box.midY < bar.top }, on.filter { pieces[$0].box.midY >= bar.top })
      guard let first = above.first, !below.isEmpty else { continue }
      let bounds = on.reduce(pieces[first].box) { $0.union(pieces[$1].box) }
      // Under an underline or a sum, the lines around are level with the words and not with the bar.
      let beside = near.first { !on.contains($0) && abs(pieces[$0].box.midY - bar.top) < pieces[$0].size * 0.25 }
      let slack = pieces[first].size * 0.4
      guard let line = beside.map({ pieces[$0] }), abs(bounds.left - bar.left) < slack,
        abs(bounds.right - bar.right) < slack
      else { continue }
      func text(_ part: [Int]) -> String { Fragment(part.map { pieces[$0] }, isMirrored: false).text }
      pieces[first].text = Formula.fraction(text(above), text(below))
      pieces[first].box = Box(left: bar.left, top: line.box.top, right: bar.right, bottom: line.box.bottom)
      pieces[first].size = line.size
      pieces[first].standsApart = true
      for index in on.sorted(by: >) where index != first { pieces.remove(at: index) }
    }
  }
}
