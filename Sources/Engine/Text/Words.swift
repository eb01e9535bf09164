import Foundation

/// A word of a text, folded so that case, accents and width do not matter.
package struct Word: Sendable, Hashable {
  package let text: String
  /// UTF-8 offsets in the text that it came from.
  package let range: Range<Int>

  /// Letters and digits part from each other (`5W-30` and `5w30` both give 5, w, 30); a number keeps its decimal
  /// point and loses its thousands commas; in scripts without spaces each character is a word.
  package static func split(_ text: String) -> [Word] {
    var splitter = WordSplitter(scalars: Array(text.unicodeScalars))
    return splitter.run()
  }

  package var isNumber: Bool { text.utf8.first.map { $0 >= 0x30 && $0 <= 0x39 } ?? false }
  package var isUnspaced: Bool { text.unicodeScalars.first.map { Script.isUnspaced($0.value) } ?? false }
}

private struct WordSplitter {
  private enum Kind { case letter, digit, unspaced, mark, other }

  let scalars: [Unicode.Scalar]
  private var words: [Word] = []
  private var folded: [UInt8] = []
  private var kind: Kind = .other
  private var start: Int = 0

  init(scalars: [Unicode.Scalar]) { self.scalars = scalars }

  mutating func run() -> [Word] {
    var offset = 0
    for (index, scalar) in scalars.enumerated() {
      defer { offset += UTF8.width(scalar) }
      let next = Self.kind(of: scalar)
      if next == .mark, kind != .other {
        if !Self.isAccent(scalar.value) { folded += UTF8.encode(scalar) ?? .init() }
      } else if kind == .digit, scalar == ".", digits(after: index) > 0 {
        folded.append(0x2E)
      } else if kind == .digit, scalar == ",", digits(after: index) == 3 {
        continue
      } else {
        if next != kind || next == .unspaced {
          finish(at: offset)
          (kind, start) = (next == .mark ? .other : next, offset)
        }
        if kind != .other { append(scalar) }
      }
    }
    finish(at: offset)
    return words
  }

  private func digits(after index: Int) -> Int {
    scalars[(index + 1)...].prefix(4).prefix { $0.value >= 0x30 && $0.value <= 0x39 }.count
  }

  private mutating func finish(at end: Int) {
    guard !folded.isEmpty else { return }
    words.append(Word(text: String(decoding: folded, as: UTF8.self), range: start..<end))
    folded.removeAll(keepingCapacity: true)
  }

  private mutating func append(_ scalar: Unicode.Scalar) {
    let value = scalar.value
    if value < 0x80 { return folded.append(UInt8(value) | (kind == .letter ? 0x20 : 0)) }
    if kind == .digit { return folded.append(0x30 + UInt8(scalar.properties.numericValue ?? 0)) }
    switch value {
    case 0xDF: folded += "ss".utf8
    case 0x0451, 0x0401: folded += "\u{0435}".utf8
    case 0x0622, 0x0623, 0x0625: folded += "\u{0627}".utf8
    case 0x0629: folded += "\u{0647}".utf8
    case 0x0649: folded += "\u{064A}".utf8
    case 0x0640: break
    case 0x80..<0x0400, 0x1E00..<0x2200, 0xFB00..<0xFFF0, 0x1D400..<0x1D800:
      let parts = String(scalar).decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars
      for part in parts where Self.kind(of: part) == .letter {
        folded += UTF8.encode(part) ?? .init()
      }
    default: folded += scalar.properties.lowercaseMapping.utf8
    }
  }

  private static func kind(of scalar: Unicode.Scalar) -> Kind {
    let value = scalar.value
    if value < 0x80 {
      return (value | 0x20) &- 0x61 < 26 ? .letter : value &- 0x30 < 10 ? .digit : .other
    }
    switch scalar.properties.generalCategory {
    case .decimalNumber: return .digit
    case .nonspacingMark, .spacingMark, .enclosingMark: return .mark
    case .format: return value == 0x200B ? .other : .mark
    case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter:
      return Script.isUnspaced(value) ? .unspaced : .letter
    default: return .other
    }
  }

  /// Marks that writers leave out at will, and invisible ones. Indic and Thai vowel signs are part of the word.
  private static func isAccent(_ value: UInt32) -> Bool {
    value < 0x0900 || value >= 0x1AB0 && !(0x3099...0x309A).contains(value)
  }
}

/// Finds words in a text whatever the case, accents, punctuation and line breaks between them.
package struct LoosePhrase: Sendable {
  private let words: [String]

  package init(_ text: String) { words = Word.split(text).map(\.text) }

  package func ranges(in text: String) -> [Range<Int>] {
    let all = Word.split(text)
    guard !words.isEmpty, all.count >= words.count else { return [] }
    return (0...all.count - words.count)
      .filter { start in words.indices.allSatisfy { all[start + $0].text == words[$0] } }
      .map { all[$0].range.lowerBound..<all[$0 + words.count - 1].range.upperBound }
  }
}
