/// The words that a document uses. They tell whether a hyphen at a line's end belongs to its word.
struct Vocabulary {
  /// Stands for a line-end hyphen until the whole document has been seen. Cleaned text never has it otherwise.
  static let breakMark: UInt8 = 0x1F

  private static let mostWords: Int = 1 << 20
  /// English endings that are also words, and so would pass for the second half of a compound.
  private static let endings: Set<String> = ["able", "age", "ally", "ant", "ate", "ion", "less", "ness", "ship", "ted"]

  /// English words that nearly always keep their hyphen.
  private static let openings: Set<String> = ["self", "well", "cross", "half"]

  /// Hashes, without regard to ASCII case, of words and of pairs joined by a hyphen.
  private var known: Set<UInt64> = []

  /// Learns a paragraph or a line. The halves of a broken word are not words, and any line or cell may start with one.
  mutating func learn(_ text: String) {
    guard known.count < Self.mostWords else { return }
    let bytes = Array(text.utf8)
    var (index, previous) = (0, 0..<0)
    var isFragment = text.startsLowercase
    while index < bytes.count {
      let end = Self.wordEnd(in: bytes, from: index)
      guard end > index else {
        if bytes[index] == "|" { isFragment = true }
        index += Self.isPunctuation(bytes, at: index) ? 3 : 1
        continue
      }
      let dangles = end < bytes.count && bytes[end] == "-" && (end + 1 == bytes.count || bytes[end + 1] == " ")
      let breaks = dangles || (end < bytes.count && bytes[end] == Self.breakMark)
      if !isFragment && !breaks {
        known.insert(Self.hash(bytes[index..<end]))
        if !previous.isEmpty && previous.upperBound == index - 1 && bytes[index - 1] == "-" {
          known.insert(Self.hash(bytes[previous.lowerBound..<end]))
        }
      }
      (isFragment, previous, index) = (breaks, index..<end, end)
    }
  }

  /// Turns each break mark into a hyphen or into nothing.
  func mend(_ text: String) -> String {
    guard text.utf8.contains(Self.breakMark) else { return text }
    let bytes = Array(text.utf8)
    var mended: [UInt8] = []
    var (index, start) = (0, 0)
    while index < bytes.count {
      var end = Self.wordEnd(in: bytes, from: index)
      if end > index {
        start = index
        mended += bytes[index..<end]
      } else if bytes[index] == Self.breakMark {
        end += 1
        let rest = bytes[end...].prefix(Self.wordEnd(in: bytes, from: end) - end + 5)
        mended += joint(bytes[start..<index], bytes[end..<Self.wordEnd(in: bytes, from: end)], following: rest).utf8
      } else {
        end += Self.isPunctuation(bytes, at: index) ? 3 : 1
        mended += bytes[index..<end]
      }
      index = end
    }
    return String(decoding: mended, as: UTF8.self)
  }

  private func joint(_ left: ArraySlice<UInt8>, _ right: ArraySlice<UInt8>, following: ArraySlice<UInt8>) -> String {
    if known.contains(Self.hash(left + right)) { return "" }
    if known.contains(Self.hash(left + [0x2D] + right)) { return "-" }
    let (first, second) = (String(decoding: left, as: UTF8.self), String(decoding: right, as: UTF8.self))
    // As in "short- and long-term".
    if ["and", "or", "und", "oder"].contains(second), following.dropFirst(right.count).first == 0x20 { return "- " }
    if (left + right).contains(where: \.isDigit) { return "-" }
    if Self.openings.contains(first.lowercased()) && right.count > 4 { return "-" }
    if first.unicodeScalars.last?.isLowercase != second.startsLowercase { return "-" }
    let bothAreWords = known.contains(Self.hash(left)) && known.contains(Self.hash(right))
    return bothAreWords && left.count > 2 && right.count > 2 && !Self.endings.contains(second) ? "-" : ""
  }

  private static func wordEnd(in bytes: [UInt8], from start: Int) -> Int {
    var index = start
    while index < bytes.count {
      let byte = bytes[index]
      guard byte.isLetter || byte.isDigit || (byte >= 0x80 && !isPunctuation(bytes, at: index)) else { break }
      index += 1
    }
    return index
  }

  /// Dashes, curly quotes and symbols: three bytes each, from 0xE2.
  private static func isPunctuation(_ bytes: [UInt8], at index: Int) -> Bool { bytes[index] == 0xE2 as UInt8 }

  private static func hash(_ word: ArraySlice<UInt8>) -> UInt64 {
    word.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1.lowercased)) &* 0x100_0000_01B3 }
  }
}
