import PDFWire

/// Joins words into fragments. Distances are in ems: multiples of the type size.
enum FragmentFinder {
  /// Wider than a space, or two after a full stop; narrower than nearly all gaps between cells.
  private static let widestSpace: Float = 0.66
  /// A justified line in a narrow column can stretch a space this far.
  private static let widestStretchedSpace: Float = 5
  private static let widestListIndent: Float = 4

  static func fragments(of pieces: [Piece], isMirrored: Bool) -> [Fragment] {
    var fragments = chains(of: pieces, isMirrored: isMirrored).map { Fragment($0, isMirrored: isMirrored) }
    // A line that has just been mended can vouch for its neighbour.
    for _ in 0..<3 {
      let mended = mendLines(fragments)
      if mended.count == fragments.count { break }
      fragments = mended
    }
    return fragments
  }

  /// Recognised scans and typewriter faces have wide spaces all over the page.
  private static func widestSpace(among pieces: [Piece]) -> Float {
    let sample = pieces.prefix(300)
    let spaces = zip(sample, sample.dropFirst()).filter {
      $0.text.utf8.last?.isLetter == true && $1.text.startsLowercase
    }
    .map { ($1.box.left - $0.box.right) / $0.size }.filter { $0 > 0.1 && $0 < 1.2 }.sorted()
    return spaces.count < 10 ? widestSpace : min(max(spaces[spaces.count / 2] * 2, widestSpace), widestSpace * 2)
  }

  private static func touches(_ first: Piece, _ second: Piece, space: Float) -> Bool {
    let (small, large) = (min(first.size, second.size), max(first.size, second.size))
    let gap = second.box.left - first.box.right
    let widest = first.isMonospaced && second.isMonospaced ? widestSpace * 2 : space
    let mayBeRaised = small < large * 0.9 || abs(gap) < small * 0.12
    return gap < large * widest && gap > -small * 0.6 && second.box.left >= first.box.left && large < small * 2.2
      && abs(first.box.midY - second.box.midY) < large * (mayBeRaised ? 0.55 : 0.4)
  }

  /// Words mostly arrive line by line, so neighbours in the list are joined first and the few runs are then swept.
  /// Right-to-left text may arrive letter by letter in any order, so all of it is swept.
  private static func chains(of pieces: [Piece], isMirrored: Bool) -> [[Piece]] {

    let space = widestSpace(among: pieces)
    var runs: [Range<Int>] = []
    var start = 0
    for index in pieces.indices
    where isMirrored || index + 1 == pieces.count || !touches(pieces[index], pieces[index + 1], space: space) {
      runs.append(start..<index + 1)
      start = index + 1
    }
    var chains: [[Piece]] = []
    var open: [(chain: Int, last: Int, reach: Float)] = []
    for run in runs.sorted(by: { pieces[$0.lowerBound].box.left < pieces[$1.lowerBound].box.left }) {
      let (first, last) = (pieces[run.lowerBound], run.upperBound - 1)
      let reach = pieces[last].box.right + pieces[last].size * 2
      open.removeAll { $0.reach < first.box.left }
      if let slot = open.firstIndex(where: { touches(pieces[$0.last], first, space: space) }) {
        chains[open[slot].chain] += pieces[run]
        open[slot] = (open[slot].chain, last, reach)
      } else {
        open.append((chains.count, last, reach))
        chains.append(Array(pieces[run]))
      }
    }
    return chains
  }

  private static func mendLines(_ fragments: [Fragment]) -> [Fragment] {
    let rows = fragments.rows
    var mended: [Fragment] = []
    for (index, row) in rows.enumerated() {
      guard row.count > 1 else {
        mended += row
        continue
      }
      let near = rows[max(index - 4, 0)..<min(index + 5, rows.count)].joined().filter {
        let distance = abs($0.midY - row[0].midY) / row[0].size
        return distance > 0.6 && distance < 2.1
      }
      var line = [row[0]]
      for (first, second) in zip(row, row.dropFirst()) {
        let isListItem = line.count == 1 && isMarker(first, before: second)
        if !(isListItem || isSpace(between: first, and: second, near: near)) {
          mended.append(line.count == 1 ? line[0] : Fragment(joining: line))
          line.removeAll()
        }
        line.append(second)
      }
      mended.append(line.count == 1 ? line[0] : Fragment(joining: line))
    }
    return mended
  }

  private static func isMarker(_ first: Fragment, before second: Fragment) -> Bool {
    guard first.pieces.count == 1, second.box.left - first.box.right < second.size * widestListIndent else {
      return false
    }
    let isMark =
      first.text.isBullet || first.text.isEnumerator || first.pieces[0].mayBeBullet
      || ["[x]", "[ ]"].contains(first.text)
    return isMark && second.text.unicodeScalars.contains(where: \.isLetter)
  }

  /// A gap is only a stretched space when a neighbouring line runs across it and none lines up with it.
  private static func isSpace(between first: Fragment, and second: Fragment, near: [Fragment]) -> Bool {
    let (start, end, em) = (first.box.right, second.box.left, max(first.size, second.size))
    guard end - start < em * widestStretchedSpace, min(first.size, second.size) > em * 0.7 else { return false }
    if first.isNumber && second.isNumber { return false }
    var isBridged = false
    var hasNeighbours = false
    for other in near where other.box.right > first.box.left && other.box.left < second.box.right {
      hasNeighbours = true
      if other.box.left < start + em * 0.2 && other.box.right > end - em * 0.2 {
        isBridged = true
      } else if abs(other.box.left - end) < em * 0.08
        || (second.isNumber && other.isNumber && abs(other.box.right - second.box.right) < em * 0.6)
      {
        return false
      }
    }
    guard isBridged else { return !hasNeighbours && end - start < em }
    // Under a spanning heading or over a caption, a table's cells are bridged too, but its gaps are wide.
    return end - start < em * 1.6 || (first.pieces.count == 1 && second.pieces.count == 1 && !second.isNumber)
  }
}
