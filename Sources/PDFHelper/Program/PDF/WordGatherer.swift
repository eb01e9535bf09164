import Glibc
import PDFWire

/// A character of one of poppler's words, which has them in the order of the page and not of reading.
struct Letter {
  let scalar: UnicodeScalar
  let box: Box
  let size: Float
  let turns: UInt8
  let face: Face
  /// True for the last of poppler's word, and if a space or the line's end follows that.
  let endsRun: Bool
  let endsWord: Bool

  var isRightToLeft: Bool {
    let code = scalar.value
    return code >= 0x590 && (code <= 0x8FF || (0xFB1D...0xFDFF).contains(code) || (0xFE70...0xFEFC).contains(code))
      && scalar.properties.numericType == nil
  }
}

/// What a font's name says about it.
final class Face {
  let traits: PlacedWord.Traits
  let symbolFont: String

  init(name: String) {
    let lowered = name.lowercased()
    func isNamed(_ parts: [String]) -> Bool { parts.contains { strstr(lowered, $0) != nil } }
    let isBold = isNamed(["bold", "black", "heavy", "demi", "-medi", "cmbx", "sfbx", "-bd"])
    let isMonospaced =
      isNamed(["mono", "courier", "consol", "cmtt", "sftt", "nimbusmon", "menlo", "txtt", "t1xtt"])
      && !isNamed(["monotype"])
    traits = PlacedWord.Traits(isBold ? [.bold] : []).union(isMonospaced ? .monospaced : [])
    symbolFont = isNamed(["symbol", "dings"]) ? name : ""
  }
}

/// Cuts letters into words.
enum WordGatherer {
  static func words(of letters: [Letter], strikes: Strikes) -> [PlacedWord] {
    let struck = strikes.lines.isEmpty ? [] : letters.map(strikes.cross)
    var words: [PlacedWord] = []
    var start = 0
    for index in letters.indices {
      let isLast = index + 1 == letters.count
      guard
        isLast || parts(letters[index], from: letters[index + 1])
          || (!struck.isEmpty && struck[index] != struck[index + 1])
      else { continue }
      words.append(word(of: letters[start...index]))
      if !struck.isEmpty && struck[index] { words[words.count - 1].traits.insert(.struck) }
      start = index + 1
    }
    return words
  }

  private static func parts(_ first: Letter, from second: Letter) -> Bool {
    if first.endsWord || first.scalar == " " || second.scalar == " " { return true }
    if first.face !== second.face && first.face.symbolFont != second.face.symbolFont { return true }
    if first.endsRun && (first.isRightToLeft || second.isRightToLeft) { return true }
    // A power can be raised with no change of size.
    if first.endsRun, first.face === second.face, first.turns == 0, abs(first.box.top - second.box.top) > first.size / 5
    {
      return true
    }
    let shared = first.box.intersection(second.box)
    return min(shared.width, shared.height) < -first.size * 0.3 || abs(first.size - second.size) > first.size * 0.1
  }

  private static func word(of letters: ArraySlice<Letter>) -> PlacedWord {
    let first = letters[letters.startIndex]
    var (text, box) = ("", first.box)
    for letter in letters.contains(where: \.isRightToLeft) ? inReadingOrder(letters) : letters {
      text.unicodeScalars.append(letter.scalar)
      box = box.union(letter.box)
    }
    return PlacedWord(
      text: text, box: box, size: first.size, traits: first.face.traits, turns: first.turns,
      symbolFont: first.face.symbolFont)
  }

  /// Turns a right-to-left word round, but not a number or a Latin word within it.
  private static func inReadingOrder(_ word: ArraySlice<Letter>) -> ArraySlice<Letter> {
    var letters = Array(word.reversed())
    var run: ClosedRange<Int>?
    for index in 0...letters.count {
      if index == letters.count || letters[index].isRightToLeft {
        if let ended = run.take() { letters[ended].reverse() }
      } else if letters[index].scalar.properties.isAlphabetic || letters[index].scalar.properties.numericType != nil {
        run = (run?.lowerBound ?? index)...index
      }
    }
    // The two letters of an Arabic ligature with lam were in order already. They share their glyph's width equally.
    for index in letters.indices.dropFirst()
    where letters[index].scalar == "\u{644}" && !letters[index].face.traits.contains(.monospaced)
      && abs(letters[index].box.width - letters[index - 1].box.width) < 0.002
    {
      letters.swapAt(index, index - 1)
    }
    return letters[...]
  }
}
