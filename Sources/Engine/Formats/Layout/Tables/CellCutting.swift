import PDFWire

/// Mends the fragments of a table, so that each is one line of one cell.
enum CellCutting {
  static func cells(of table: ArraySlice<[Fragment]>, rules: Rules) -> [[Fragment]] {
    var starts: [Int: Int] = [:]
    for line in table {
      for fragment in line.dropFirst() { starts[edge(of: fragment.box), default: 0] += 1 }
    }
    let columns = Set(starts.filter { $0.value >= 3 }.keys)
    return table.map { line in joiningSigns(line.flatMap { parts(of: $0, columns: columns, rules: rules) }) }
  }

  private static func edge(of box: Box) -> Int { Int((box.left * 4).rounded()) }

  /// A cell's text can come close to the next cell, or to the currency sign at that cell's left edge.
  private static func parts(of fragment: Fragment, columns: Set<Int>, rules: Rules) -> [Fragment] {
    let pieces = fragment.pieces
    let cuts = pieces.indices.dropFirst().filter { index in
      let (before, piece) = (pieces[index - 1], pieces[index])
      if rules.stands(between: before.box, and: piece.box) { return true }
      if piece.text == "$" { return index + 1 == pieces.count || !before.text.utf8.contains(where: \.isLetter) }
      return piece.box.left - before.box.right > piece.size * 0.36 && columns.contains(edge(of: piece.box))
    }
    guard !cuts.isEmpty else { return [fragment] }
    return zip([0] + cuts, cuts + [pieces.count]).map {
      Fragment(Array(pieces[$0..<$1]), isMirrored: fragment.isMirrored)
    }
  }

  private static func joiningSigns(_ line: [Fragment]) -> [Fragment] {
    var joined: [Fragment] = []
    for fragment in line {
      if let last = joined.last, TableRow.belongTogether(last.text, fragment.text) {
        joined[joined.count - 1] = Fragment(joining: [last, fragment])
      } else {
        joined.append(fragment)
      }
    }
    return joined
  }
}
