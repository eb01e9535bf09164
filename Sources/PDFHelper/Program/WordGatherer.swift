import PDFWire

/// Builds words from characters, and works out which way each runs.
struct WordGatherer {
  private static let unknownTurns: UInt8 = 4

  private var words: [PlacedWord] = []
  /// The word in hand, whose text is in `letters` until it ends.
  private var current: PlacedWord?
  private var letters: [UInt8] = []
  private var previous: Box = Box(left: 0, top: 0, right: 0, bottom: 0)
  private var widths: [Float] = []
  private var lineStart: Int = 0

  mutating func add(_ scalar: Unicode.Scalar, at box: Box, font: FontRun) {
    let gap = max(
      box.left - previous.right, previous.left - box.right, box.top - previous.bottom, previous.top - box.bottom)
    if let size = current?.size, gap > size * 0.3 || abs(size - font.size) > size * 0.1 { endWord() }
    if current == nil {
      current = PlacedWord(
        text: "", box: box, size: font.size, isBold: font.isBold, isMonospaced: font.isMonospaced,
        turns: Self.unknownTurns)
    } else if current?.turns == Self.unknownTurns,
      max(abs(box.midX - previous.midX), abs(box.midY - previous.midY)) > font.size * 0.1
    {
      current?.turns = previous.turns(towards: box)
    }
    let grown = current?.box.union(box) ?? box
    current?.box = grown
    if scalar.isASCII { letters.append(UInt8(scalar.value)) } else { letters += scalar.utf8 }
    previous = box
    widths.append(box.width)
  }

  mutating func endWord() {
    guard var word = current.take() else { return }
    word.text = String(decoding: letters, as: UTF8.self)
    if !word.isMonospaced && letters.contains(0xD9) { word.text = mendingLigatures(in: word.text) }
    words.append(word)
    letters.removeAll(keepingCapacity: true)
    widths.removeAll(keepingCapacity: true)
  }

  /// poppler turns an Arabic word round letter by letter, and so also the two letters of a ligature with lam.
  /// Those share their glyph's width equally.
  private func mendingLigatures(in text: String) -> String {
    var letters = Array(text.unicodeScalars)
    let widths = Array(widths.reversed())
    for index in letters.indices.dropFirst()
    where letters[index] == "\u{644}" && abs(widths[index] - widths[index - 1]) < 0.002 {
      letters.swapAt(index, index - 1)
    }
    return String(String.UnicodeScalarView(letters))
  }

  /// A word of one character does not show which way it runs, so it follows its line.
  mutating func endLine() {
    settle(words[lineStart...].first { $0.turns != Self.unknownTurns }?.turns ?? Self.unknownTurns, from: lineStart)
    lineStart = words.count
  }

  mutating func finish() -> [PlacedWord] {
    endWord()
    endLine()
    var votes = [0, 0, 0, 0]
    for word in words where word.turns != Self.unknownTurns { votes[Int(word.turns)] += 1 }
    settle(UInt8(votes.firstIndex(of: votes.max() ?? 0) ?? 0), from: 0)
    return words
  }

  private mutating func settle(_ turns: UInt8, from start: Int) {
    for index in start..<words.count where words[index].turns == Self.unknownTurns { words[index].turns = turns }
  }
}
