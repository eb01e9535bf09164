import PDFWire

/// A cleaned word, turned so that its line runs from left to right.
struct Piece {
  var text: String
  var box: Box
  var size: Float
  let isBold: Bool
  let isMonospaced: Bool
  /// Which of the page's words this came from.
  let source: Int
  /// True for a fraction or a form's value, which must not run into the word beside it.
  var standsApart: Bool = false

  var baseline: Float { box.bottom - size * 0.21 }

  var isRightToLeft: Bool { text.utf8.contains { $0 >= 0xD6 } && text.isRightToLeft == true }

  /// Word processors draw some bullets with letters of a symbol font.
  var mayBeBullet: Bool { text.utf8.count <= 2 && ["o", "§", "Ø", "ü"].contains(text) }

  /// Small capitals are about four fifths of the letters on their line.
  func isInSmallCapitals(beside other: Piece) -> Bool {
    (size * 1.1...size * 1.45).contains(other.size) && abs(other.baseline - baseline) < size * 0.1
      && other.text.first?.isLetter == true && text.contains(where: \.isUppercase)
      && !text.contains(where: \.isLowercase)
  }

  /// The words of a page that run one way. A right-to-left page is mirrored, so that one layout serves both.
  static func pieces(of page: PageWords, turns: UInt8, isMirrored: Bool) -> [Piece] {
    var pieces: [Piece] = []
    pieces.reserveCapacity(page.words.count)
    var dots = 0
    var struck: Box?
    for (index, word) in page.words.enumerated()
    where word.turns == turns && word.traits.isDisjoint(with: [.aside, .field]) {
      let text = page.shown(at: index).text
      guard !text.isEmpty else { continue }
      var box = upright(word.box, turns: turns, on: page, isMirrored: isMirrored)
      let size = min(max(word.size, box.height / 2, 1), max(box.height * 1.6, 1))
      // A neighbour takes the room of struck-out words, or it would pass for the gap between two cells.
      if let room = struck.take(), follows(room, box, size: size) { box.left = room.left }
      if word.traits.contains(.struck) {
        if let last = pieces.last, follows(last.box, box, size: size) {
          pieces[pieces.count - 1].box.right = box.right - min(box.left - last.box.right, size * 0.15)
        } else {
          struck = box
        }
        continue
      }
      let piece = Piece(
        text: text, box: box, size: size, isBold: word.traits.contains(.bold),
        isMonospaced: word.traits.contains(.monospaced), source: index)
      if text.utf8.count == 1 && text == "." {
        dots += 1
      } else {
        if dots >= shortestLeader { pieces.removeLast(dots) }
        dots = 0
      }
      if text.utf8.count >= shortestLeader, let parts = piece.partsAroundLeader() {
        pieces += parts
      } else {
        pieces.append(piece)
      }
    }
    if dots >= shortestLeader { pieces.removeLast(dots) }
    joinDropCapitals(in: &pieces)
    return pieces
  }

  private static func follows(_ first: Box, _ second: Box, size: Float) -> Bool {
    abs(first.midY - second.midY) < size / 2 && abs(second.left - first.right) < size * 0.66
  }

  /// The lines that run across the page's own, each as one piece where it stands. A narrow column's head may be one.
  static func sidewaysLines(of page: PageWords, across main: UInt8, directions: [Int], isMirrored: Bool) -> [(
    line: Piece, sources: [Int]
  )] {
    directions.map(UInt8.init).filter { $0 != main && !page.rules.isEmpty }.flatMap { turns in
      let pieces = pieces(of: page, turns: turns, isMirrored: isMirrored)
      return FragmentFinder.fragments(of: pieces.count > 1000 ? [] : pieces, isMirrored: isMirrored).rows.joined().map {
        line in
        let sources = line.sources
        let shown = sources.reduce(page.words[sources[0]].box) { $0.union(page.words[$1].box) }
        let box = upright(shown, turns: main, on: page, isMirrored: isMirrored)
        return (
          Piece(
            text: line.text, box: box, size: line.size, isBold: line.isBold, isMonospaced: false, source: sources[0]),
          sources
        )
      }
    }
  }

  /// Four dots may still be an ellipsis and a full stop.
  private static let shortestLeader: Int = 5

  private func partsAroundLeader() -> [Piece]? {
    guard text.utf8.count(where: { $0 == "." || $0 == 0xA6 as UInt8 }) >= 3 else { return nil }
    let bytes = Array(text.utf8)
    guard let start = (bytes.firstRange(of: ".....".utf8) ?? bytes.firstRange(of: "………".utf8))?.lowerBound else {
      return nil
    }
    var before = self
    var after = self
    before.text = String(decoding: bytes[..<start], as: UTF8.self)
    after.text = String(String(decoding: bytes[start...], as: UTF8.self).unicodeScalars.drop { $0 == "." || $0 == "…" })
    before.box.right = box.left + min(Float(before.text.unicodeScalars.count) * size / 2, box.width * 0.6)
    after.box.left = box.right - min(Float(after.text.unicodeScalars.count) * size / 2, box.width * 0.3)
    return [before, after].filter { !$0.text.isEmpty }
  }

  /// Sets each value of a form on the line of its label, in place of the blank that it fills.
  static func addFields(of page: PageWords, turns: UInt8, isMirrored: Bool, to pieces: inout [Piece]) {
    for (index, word) in page.words.enumerated() where word.traits.contains(.field) {
      let (text, frame) = (word.text.cleaned, upright(word.box, turns: turns, on: page, isMirrored: isMirrored))
      guard !text.isEmpty else { continue }
      pieces.removeAll {
        $0.box.meets(frame) && $0.text.unicodeScalars.allSatisfy { "_☐□❑".unicodeScalars.contains($0) }
      }
      let lines = pieces.lazy.filter {
        $0.box.midY > frame.top && $0.box.midY < frame.bottom && $0.box.intersection(frame).width <= 0
      }
      let label = lines.max { $0.box.intersection(frame).width < $1.box.intersection(frame).width }
      let size = label?.size ?? max(word.size, 1)
      let top = label?.box.top ?? min(frame.midY - size / 2, frame.top + size)
      let right = min(frame.right, frame.left + Float(text.unicodeScalars.count) * size / 2)
      let box = Box(left: frame.left, top: top, right: right, bottom: label?.box.bottom ?? top + size)
      pieces.append(
        Piece(text: text, box: box, size: size, isBold: false, isMonospaced: false, source: index, standsApart: true))
    }
  }

  static func upright(_ box: Box, turns: UInt8, on page: PageWords, isMirrored: Bool) -> Box {
    var (box, width, height) = (box, page.width, page.height)
    for _ in 0..<turns {
      box = Box(left: box.top, top: width - box.right, right: box.bottom, bottom: width - box.left)
      swap(&width, &height)
    }
    return isMirrored ? Box(left: width - box.right, top: box.top, right: width - box.left, bottom: box.bottom) : box
  }

  /// A chapter's large first letter stands beside several lines, and belongs to the first word of the top one.
  private static func joinDropCapitals(in pieces: inout [Piece]) {
    guard !pieces.isEmpty else { return }
    let usual = pieces.reduce(0) { $0 + $1.size } / Float(pieces.count)
    let capitals = pieces.indices.filter {
      pieces[$0].size > usual * 2 && pieces[$0].text.utf8.count == 1 && pieces[$0].text.utf8.allSatisfy(\.isLetter)
    }
    for index in capitals.prefix(8).reversed() {
      let capital = pieces[index]
      let beside = pieces.indices.filter {
        let box = pieces[$0].box
        return pieces[$0].size < capital.size / 1.8 && abs(box.left - capital.box.right) < usual
          && box.midY > capital.box.top && box.midY < capital.box.bottom
      }
      guard beside.count > 1, let first = beside.min(by: { pieces[$0].box.top < pieces[$1].box.top }) else { continue }
      pieces[first].text = capital.text + pieces[first].text
      for line in beside { pieces[line].box.left = capital.box.left }
      pieces.remove(at: index)
    }
  }
}
