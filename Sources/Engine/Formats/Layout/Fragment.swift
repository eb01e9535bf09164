import PDFWire

/// Words on one line with no wide gap between them: a line of a column, or of a table's cell.
final class Fragment {
  let pieces: [Piece]
  let box: Box
  /// The size of most of its letters. Small capitals count as the size that they are set in.
  let size: Float
  /// The middle of the line, which a raised or lowered piece does not move.
  let midY: Float
  let isBold: Bool
  let isMonospaced: Bool
  let isMirrored: Bool
  /// Set for a line with no words, which holds the place of a table.
  private(set) var table: RuledTable?

  private(set) lazy var text: String = Self.text(of: pieces, isMirrored: isMirrored)

  /// `pieces` are from left to right, and there is at least one.
  init(_ pieces: [Piece], isMirrored: Bool) {
    var (box, main) = (pieces[0].box, 0)
    var (bold, monospaced, total): (Float, Float, Float) = (0, 0, 0)
    for index in pieces.indices {
      let width = pieces[index].box.width
      box = box.union(pieces[index].box)
      if width > pieces[main].box.width { main = index }
      total += width
      if pieces[index].isBold { bold += width }
      if pieces[index].isMonospaced { monospaced += width }
    }
    main = pieces.firstIndex(where: pieces[main].isInSmallCapitals(beside:)) ?? main
    self.pieces = pieces
    self.isMirrored = isMirrored
    self.box = Box(left: box.left, top: pieces[main].box.top, right: box.right, bottom: pieces[main].box.bottom)
    size = pieces[main].size
    midY = pieces[main].box.midY
    isBold = bold > total * 0.85
    isMonospaced = monospaced > total * 0.85
  }

  /// Fragments of one line as one. There is at least one.
  convenience init(joining fragments: [Fragment]) {
    self.init(fragments.flatMap(\.pieces), isMirrored: fragments[0].isMirrored)
  }

  convenience init(standingFor table: RuledTable, in box: Box) {
    self.init(
      [Piece(text: "", box: box, size: table.size, isBold: false, isMonospaced: false, source: 0)], isMirrored: false)
    self.table = table
  }

  var isDash: Bool {
    pieces.count <= 2 && isNumber && text.unicodeScalars.contains { "-−–—".unicodeScalars.contains($0) }
      && !text.utf8.contains(where: \.isDigit)
  }

  /// True for an amount, such as `$1,200`, `(3.5)%` or a dash for none.
  var isNumber: Bool {
    guard pieces.count <= 3, table == nil else { return false }
    let rest = text.unicodeScalars.drop { $0.isDigit || "$€£¥%().,+-−–—^ ".unicodeScalars.contains($0) }
    // A unit or a footnote's letters may follow at once, as in "65b".
    return rest.isEmpty || (pieces.count == 1 && text.utf8.first?.isDigit == true && rest.allSatisfy(\.isLowercase))
  }

  var isYear: Bool { text.utf8.count == 4 && text.utf8.allSatisfy(\.isDigit) }

  /// True when it opens with a bullet, as a symbol font's letter too, or with an item's number.
  var startsItem: Bool { text.startsListItem || (pieces.count > 1 && pieces[0].mayBeBullet && isSetOff) }

  /// True when it opens with a raised number, as a footnote does.
  var startsNote: Bool {
    pieces.count > 1 && pieces[0].text.utf8.allSatisfy(\.isDigit)
      && Self.position(of: pieces[0], beside: pieces[1]) == .raised
  }

  private var isSetOff: Bool { pieces[1].box.left - pieces[0].box.right > size * 0.6 }

  var sources: [Int] { Self.inReadingOrder(pieces, isMirrored: isMirrored).map(\.source) }

  func overlapsAcross(_ other: Box) -> Bool { box.overlapsAcross(other) }

  /// True when `next` is the following line of the same sentence, as far as its words show.
  func runsOn(into next: Fragment) -> Bool {
    guard let first = next.text.unicodeScalars.first, !text.endsSentence else { return false }
    return first.isLetter && !first.isUppercase && !next.text.startsListItem
  }

  private static func text(of pieces: [Piece], isMirrored: Bool) -> String {
    guard pieces.count > 1 else { return pieces[0].text }
    let ordered = inReadingOrder(pieces, isMirrored: isMirrored)
    var line = InlineText()
    var (base, position) = (0, InlineText.Position.normal)
    line.append(ordered[0].text)
    for index in ordered.indices.dropFirst() {
      let (previous, piece) = (ordered[index - 1], ordered[index])
      position = Self.position(of: piece, beside: ordered[base])
      // The lower figure of a typeset fraction is small, but stands on the line.
      if index > 2, ["/", "⁄"].contains(previous.text), abs(piece.size - ordered[index - 2].size) < 0.1,
        Self.position(of: ordered[index - 2], beside: ordered[index - 3]) == .raised
      {
        position = .lowered
      }
      let gap = max(piece.box.left - previous.box.right, previous.box.left - piece.box.right)
      // Only a note's mark may stand off from its word.
      if gap > ordered[base].size * 0.2, base == index - 1, position == .lowered || piece.text.utf8.count > 4 {
        position = .normal
      }
      if needsSpace(previous, piece, gap: gap) || (index == 1 && Self.position(of: previous, beside: piece) == .raised)
      {
        line.append(" ", at: base == index - 1 ? .normal : position)
      }
      line.append(piece.text, at: position)
      if position == .normal { base = index }
    }
    var text = line.take()
    if let stray = strayLetter(endingIn: pieces) { text = String(text.unicodeScalars.dropLast(2)) + stray }
    return text
  }

  /// Browsers print a link's target inside a heading's last word as a gap, a little narrower than a space.
  private static func strayLetter(endingIn pieces: [Piece]) -> String? {
    guard pieces.count > 2, let last = pieces.last, last.isBold, last.text.utf8.count == 1, last.text.startsLowercase
    else { return nil }
    let (word, before) = (pieces[pieces.count - 2].box, pieces[pieces.count - 3].box)
    let gap = last.box.left - word.right
    return gap > last.size * 0.11 && gap < (word.left - before.right) * 0.9 ? last.text : nil
  }

  private static func needsSpace(_ first: Piece, _ second: Piece, gap: Float) -> Bool {
    let (em, next) = (max(first.size, second.size), second.text.unicodeScalars.first ?? " ")
    if ",.;:)".unicodeScalars.contains(next) { return gap > em * 0.2 }
    if next.isWide && first.text.unicodeScalars.last?.isWide == true { return gap > em * 0.45 }
    return gap > em * 0.1 || first.text.isBullet || first.standsApart || second.standsApart
  }

  private static func position(of piece: Piece, beside base: Piece) -> InlineText.Position {
    let rise = (base.baseline - piece.baseline) / base.size
    if piece.size < base.size * 0.9 {
      return rise > 0.15 ? .raised : rise < -0.08 && piece.size > base.size * 0.45 ? .lowered : .normal
    }
    let isPower =
      rise > 0.25 && piece.size <= base.size && base.text.utf8.last?.isDigit == true
      && piece.text.utf8.last?.isDigit == true
    return isPower ? .raised : .normal
  }

  /// Turns round each run of words that is written against the page's direction.
  private static func inReadingOrder(_ pieces: [Piece], isMirrored: Bool) -> [Piece] {
    guard isMirrored || pieces.contains(where: \.isRightToLeft) else { return pieces }
    var ordered = pieces
    var run: ClosedRange<Int>?
    for index in 0...pieces.count {
      let direction = index < pieces.count ? pieces[index].text.isRightToLeft : isMirrored
      if direction == !isMirrored {
        run = (run?.lowerBound ?? index)...index
      } else if direction == isMirrored, let ended = run.take() {
        ordered[ended].reverse()
      }
    }
    return ordered
  }
}

extension String {
  /// The direction of the first letter, or nil when there is none.
  var isRightToLeft: Bool? { unicodeScalars.first(where: \.isLetter).map { (0x590...0x8FF).contains($0.value) } }
}

extension [Fragment] {
  /// Groups the fragments that share a line, from the top down and each from left to right.
  var rows: [[Fragment]] {
    var rows: [[Fragment]] = []
    for fragment in sorted(by: { $0.midY < $1.midY }) {
      if let first = rows.last?.first, fragment.midY - first.midY < Swift.min(first.size, fragment.size) * 0.4 {
        rows[rows.count - 1].append(fragment)
      } else {
        rows.append([fragment])
      }
    }
    for index in rows.indices where rows[index].count > 1 { rows[index].sort { $0.box.left < $1.box.left } }
    return rows
  }

  var bounds: Box { reduce(first?.box ?? Box(left: 0, top: 0, right: 0, bottom: 0)) { $0.union($1.box) } }

  /// The type size that covers the most width.
  var usualSize: Float {
    var widths: [Float: Float] = [:]
    for fragment in self { widths[(fragment.size * 2).rounded() / 2, default: 0] += fragment.box.width }
    return widths.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key ?? 10
  }
}
