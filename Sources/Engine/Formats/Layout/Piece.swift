import PDFWire

/// A cleaned word, turned so that its line runs from left to right.
struct Piece {
  var text: String
  var box: Box
  let size: Float
  let isBold: Bool
  let isMonospaced: Bool
  /// Which of the page's words this came from.
  let source: Int

  var isRightToLeft: Bool { text.utf8.contains { $0 >= 0xD6 } && text.isRightToLeft == true }

  /// Word processors draw some bullets with letters of a symbol font.
  var mayBeBullet: Bool { text.utf8.count <= 2 && ["o", "§", "Ø", "ü"].contains(text) }

  /// The words of a page that run one way. A right-to-left page is mirrored, so that one layout serves both.
  static func pieces(of page: PageWords, turns: UInt8, isMirrored: Bool) -> [Piece] {
    var pieces: [Piece] = []
    pieces.reserveCapacity(page.words.count)
    var dots = 0
    for (index, word) in page.words.enumerated() where word.turns == turns {
      let text = text(of: word)
      guard !text.isEmpty else { continue }
      let box = upright(word.box, turns: turns, on: page, isMirrored: isMirrored)
      let size = min(max(word.size, box.height / 2, 1), max(box.height * 1.6, 1))
      let piece = Piece(
        text: text, box: box, size: size, isBold: word.isBold, isMonospaced: word.isMonospaced, source: index)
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

  private static func text(of word: PlacedWord) -> String {
    guard word.text.utf8.contains(where: { $0 >= 0x7F }) else { return word.text.cleaned }
    // Symbol fonts put their bullets on private or control codes. A soft hyphen in a PDF is a printed one.
    let scalars = word.text.unicodeScalars.enumerated().compactMap { index, scalar -> Unicode.Scalar? in
      switch scalar.value {
      case 0xAD: "-"
      case 0xF02D: "-"
      case 0x7F...0x9F, 0xE000...0xF8FF: index == 0 && word.text.utf8.count <= 3 ? "•" : nil
      case 0xFFFD: nil
      default: scalar
      }
    }
    return String(String.UnicodeScalarView(scalars)).cleaned
  }

  private static func upright(_ box: Box, turns: UInt8, on page: PageWords, isMirrored: Bool) -> Box {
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
