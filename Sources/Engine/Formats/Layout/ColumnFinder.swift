import PDFWire

/// Cuts a page into regions that each read from top to bottom, in reading order.
enum ColumnFinder {
  private static let deepest: Int = 10
  private static let mostCandidates: Int = 24

  static func regions(of fragments: [Fragment], depth: Int = 0) -> [[Fragment]] {
    guard fragments.count >= 5, depth < deepest, let gutter = bestGutter(in: fragments) else {
      return fragments.isEmpty ? [] : [fragments]
    }
    var parts: [[Fragment]] = [[], [], [], []]
    for fragment in fragments {
      let side = fragment.box.midX < gutter.x ? 1 : 2
      parts[fragment.midY < gutter.span.lowerBound ? 0 : fragment.midY > gutter.span.upperBound ? 3 : side].append(
        fragment)
    }
    return parts.flatMap { regions(of: $0, depth: depth + 1) }
  }

  private static func bestGutter(in fragments: [Fragment]) -> Gutter? {
    let rows = fragments.rows
    var best: Gutter?
    for x in candidates(in: fragments) {
      var start = 0
      for end in 0...rows.count
      where end == rows.count || rows[end].contains(where: { $0.box.left < x && $0.box.right > x }) {
        defer { start = end + 1 }
        guard end - start >= 3 else { continue }
        let gutter = Gutter(at: x, beside: trimmed(start..<end, of: rows, at: x))
        if let gutter, gutter.score > best?.score ?? 0 { best = gutter }
      }
    }
    return best
  }

  /// Just outside each edge that several fragments share.
  private static func candidates(in fragments: [Fragment]) -> [Float] {
    let bounds = fragments.bounds
    let margin = fragments.usualSize * 0.3
    let edges =
      fragments.map { $0.box.left - margin }
      + fragments.filter { $0.pieces.count > 3 || $0.table != nil }.map { $0.box.right + margin }
    var groups: [(x: Float, count: Int)] = []
    for x in edges.sorted() where x > bounds.left + margin * 12 && x < bounds.right - margin * 12 {
      if let last = groups.last, x - last.x < 1 { groups[groups.count - 1].count += 1 } else { groups.append((x, 1)) }
    }
    return groups.filter { $0.count >= 2 }.sorted { $0.count > $1.count }.prefix(mostCandidates).map(\.x)
  }

  /// Leaves out what only happens not to cross: the last line of a wide paragraph, a wide table, the next heading.
  private static func trimmed(_ range: Range<Int>, of rows: [[Fragment]], at x: Float) -> [Fragment] {
    func gap(above index: Int) -> Float {
      (rows[index].bounds.top - rows[index - 1].bounds.bottom) / rows[index][0].size
    }
    func isLeftOnly(_ row: [Fragment]) -> Bool { row.allSatisfy { $0.box.midX < x } }
    func isTable(_ slab: Range<Int>) -> Bool {
      let across = rows[slab].count { row in
        row.count >= 3 && row.allSatisfy { $0.table == nil } && row[0].box.midX < x && !isLeftOnly(row)
          && row.count { $0.pieces.count > 3 } <= 1
      }
      return across >= 2 && across * 3 >= slab.count * 2
    }
    var start = range.lowerBound
    if start > 0 && isLeftOnly(rows[start]) && gap(above: start) < 0.5 { start += 1 }
    let cuts = [start] + (start + 1..<range.upperBound).filter { gap(above: $0) > 1 } + [range.upperBound]
    var slabs = zip(cuts, cuts.dropFirst()).map { $0..<$1 }[...]
    while let first = slabs.first, isTable(first) { slabs.removeFirst() }
    while let last = slabs.last,
      isTable(last) || (range.upperBound < rows.count && last.count <= 2 && rows[last].allSatisfy(isLeftOnly))
    {
      slabs.removeLast()
    }
    return slabs.flatMap { rows[$0].joined() }
  }
}
