/// A sentence, or a line that stands for one: a heading, a list item or a table row.
package struct Sentence: Sendable, Hashable {
  /// UTF-8 offsets in the page's text, without the white space around it.
  package let range: Range<Int>
  /// Words, with two characters counted as one in scripts that have no spaces.
  package let words: Int
  /// The line breaks before it: 0 within a line, 1 at a new line, 2 at a new block or the start of the page.
  package let breaks: Int
  package let isTableRow: Bool

  /// Splits a page. Text with no full stops is cut at a space every `longest` words, so that all of it can be indexed.
  package static func split(_ text: String, longest: Int = 100) -> [Sentence] {
    var text = text
    return text.withUTF8 { bytes in
      var splitter = SentenceSplitter(bytes: bytes, longest: max(longest, 1))
      return splitter.run()
    }
  }
}

private struct SentenceSplitter {
  /// Words whose full stop does not end a sentence. Single letters are treated the same way.
  private static let abbreviations: Set<String> = [
    "mr", "mrs", "ms", "dr", "prof", "st", "mt", "sr", "jr", "gen", "col", "lt", "capt", "rev", "mme", "mlle", "vs",
    "fig", "figs", "eq", "vol", "pp", "ch", "sec", "approx", "cf", "al", "inc", "co", "corp", "ltd", "ca", "bzw", "nr",
  ]
  /// A word this long is not language; counting it as several keeps passages within an encoder's window.
  private static let bytesInLongWord: Int = 24

  let bytes: UnsafeBufferPointer<UInt8>
  let longest: Int
  private var sentences: [Sentence] = []
  private var breaks: Int = 2

  init(bytes: UnsafeBufferPointer<UInt8>, longest: Int) {
    self.bytes = bytes
    self.longest = longest
  }

  mutating func run() -> [Sentence] {
    var start = 0
    while start < bytes.count {
      var end = start
      var isTableRow = false
      while end < bytes.count, bytes[end] != 0x0A {
        if bytes[end] == 0x7C, end == start || bytes[end - 1] == 0x20 { isTableRow = true }
        end += 1
      }
      split(line: start..<end, isTableRow: isTableRow)
      breaks = min(breaks + 1, 2)
      start = end + 1
    }
    return sentences
  }

  private mutating func split(line: Range<Int>, isTableRow: Bool) {
    var (start, index, wordStart, halves) = (line.lowerBound, line.lowerBound, line.lowerBound, 0)
    while index < line.upperBound {
      let (value, width) = scalar(at: index)
      var isEnd = false
      if value <= 0x20 {
        wordStart = index + 1
        isEnd = halves >= 2 * longest
      } else if Script.isUnspaced(value) {
        // A Thai letter is a smaller part of a word than a Chinese one.
        if value > 0x2000 || value % 2 == 0 { halves += 1 }
        wordStart = index + width
      } else if index == wordStart || index - wordStart >= Self.bytesInLongWord {
        halves += 2
        wordStart = index
      }
      index += width
      if !isTableRow, let end = sentenceEnd(after: value, at: index, sentenceStart: start, lineEnd: line.upperBound) {
        (index, isEnd) = (end, true)
      }
      if isEnd || halves >= 2 * longest + 20 {
        emit(start..<index, halves: halves, isTableRow: isTableRow)
        (start, wordStart, halves) = (index, index, 0)
      }
    }
    emit(start..<line.upperBound, halves: halves, isTableRow: isTableRow)
  }

  /// Where the sentence ends, after closing quotes and brackets, if `mark` ends one.
  private func sentenceEnd(after mark: UInt32, at index: Int, sentenceStart: Int, lineEnd: Int) -> Int? {
    let needsSpace: Bool
    switch mark {
    case 0x2E, 0x21, 0x3F, 0x2026, 0x061F, 0x06D4: needsSpace = true
    case 0x3002, 0xFF01, 0xFF1F, 0x0964: needsSpace = false
    default: return nil
    }
    var end = index
    while end < lineEnd, case (let value, let width) = scalar(at: end), Self.isClosing(value) { end += width }
    guard needsSpace else { return end }
    guard end + 1 < lineEnd, bytes[end] == 0x20 else { return nil }
    if Unicode.Scalar(scalar(at: end + 1).value)?.properties.isLowercase == true { return nil }
    guard mark == 0x2E, end == index else { return end }
    var wordStart = index - 1
    while wordStart > sentenceStart, bytes[wordStart - 1] > 0x2E { wordStart -= 1 }
    let run = String(decoding: UnsafeBufferPointer(rebasing: bytes[wordStart..<index - 1]), as: UTF8.self)
    let word = run.split(omittingEmptySubsequences: false) { "—“‘«".contains($0) }.last ?? ""
    if word.utf8.allSatisfy({ (0x30...0x39).contains($0) }) {
      // "3." at the start is the number of a step.
      return !word.isEmpty && index - sentenceStart <= 5 ? nil : end
    }
    if word == "No" { return (0x30...0x39).contains(bytes[end + 1]) ? nil : end }
    return word.unicodeScalars.count == 1 || Self.abbreviations.contains(word.lowercased()) ? nil : end
  }

  private static func isClosing(_ value: UInt32) -> Bool {
    switch value {
    case 0x22, 0x27, 0x29, 0x5D, 0xBB, 0x2019, 0x201D, 0x300D, 0x300F, 0xFF09: true
    default: false
    }
  }

  private func scalar(at index: Int) -> (value: UInt32, width: Int) {
    let lead = UInt32(bytes[index])
    if lead < 0x80 { return (lead, 1) }
    let width = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4
    var value = lead & (0xFF >> UInt32(width + 1))
    for offset in 1..<width { value = value << 6 | UInt32(bytes[index + offset] & 0x3F) }
    return (value, width)
  }

  private mutating func emit(_ range: Range<Int>, halves: Int, isTableRow: Bool) {
    var (start, end) = (range.lowerBound, range.upperBound)
    while start < end, bytes[start] <= 0x20 { start += 1 }
    while end > start, bytes[end - 1] <= 0x20 { end -= 1 }
    guard start < end else { return }
    sentences.append(Sentence(range: start..<end, words: max(1, halves / 2), breaks: breaks, isTableRow: isTableRow))
    breaks = 0
  }
}
