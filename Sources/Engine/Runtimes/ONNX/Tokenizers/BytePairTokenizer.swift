/// RoBERTa's tokeniser: the bytes of each word are merged pair by pair, the earliest-learned pair first.
struct BytePairTokenizer: Tokenizer {
  private enum Kind { case letter, number, space, other }

  /// Merging takes time by the square of a word's length, so a longer one is cut.
  private static let longestWord: Int = 128
  private static let contractions: [[Unicode.Scalar]] = ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"]
    .map { Array($0.unicodeScalars) }
  /// The published vocabulary writes these bytes as the characters from U+0100 on.
  private static let unprintable: [UInt8] = Array(0...0x20) + Array(0x7F...0xA0) + [0xAD]

  let vocabulary: Vocabulary
  let unknown: Int

  static func bytes(of piece: String) -> [UInt8] {
    piece.unicodeScalars.map {
      unprintable.indices.contains(Int($0.value) - 0x100)
        ? unprintable[Int($0.value) - 0x100] : UInt8(truncatingIfNeeded: $0.value)
    }
  }

  func ids(of text: String) -> [Int] { tokens(of: text).map(\.id) }

  /// Each token with its UTF-8 offsets in `text`.
  func tokens(of text: String) -> [(id: Int, range: Range<Int>)] {
    let scalars = Array(text.unicodeScalars)
    let kinds = scalars.map(Self.kind)
    return Array(text.utf8).withUnsafeBytes { bytes in
      vocabulary.withView { view in
        var tokens: [(id: Int, range: Range<Int>)] = []
        var (index, offset) = (0, 0)
        while index < scalars.count {
          let end = min(Self.wordEnd(from: index, scalars: scalars, kinds: kinds), index + Self.longestWord)
          let length = scalars[index..<end].reduce(0) { $0 + UTF8.width($1) }
          tokens += merge(offset..<offset + length, of: bytes, in: view)
          (index, offset) = (end, offset + length)
        }
        return tokens
      }
    }
  }

  private func merge(_ word: Range<Int>, of bytes: UnsafeRawBufferPointer, in view: Vocabulary.View)
    -> [(id: Int, range: Range<Int>)]
  {
    var cuts = Array(word.lowerBound...word.upperBound)
    func id(_ start: Int, _ end: Int) -> Int? { view.id(of: UnsafeRawBufferPointer(rebasing: bytes[start..<end])) }
    while cuts.count > 2 {
      var best = (cut: 0, score: -Float.infinity)
      for cut in 1..<cuts.count - 1 {
        if let score = id(cuts[cut - 1], cuts[cut + 1]).map(view.score), score > best.score { best = (cut, score) }
      }
      guard best.cut > 0 else { break }
      cuts.remove(at: best.cut)
    }
    return zip(cuts, cuts.dropFirst()).map { (id($0, $1) ?? unknown, $0..<$1) }
  }

  /// A word is a contraction, or a run of one kind of character with the space before it.
  private static func wordEnd(from start: Int, scalars: [Unicode.Scalar], kinds: [Kind]) -> Int {
    if scalars[start] == "'", let contraction = contractions.first(where: scalars[start...].starts(with:)) {
      return start + contraction.count
    }
    let first = scalars[start] == " " && start + 1 < kinds.count && kinds[start + 1] != .space ? start + 1 : start
    let end = kinds[first...].prefix(longestWord + 1).firstIndex { $0 != kinds[first] } ?? kinds.count
    return kinds[first] == .space && end < kinds.count && end - start > 1 ? end - 1 : end
  }

  private static func kind(of scalar: Unicode.Scalar) -> Kind {
    switch scalar.properties.generalCategory {
    case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter: .letter
    case .decimalNumber, .letterNumber, .otherNumber: .number
    default: scalar.properties.isWhitespace ? .space : .other
    }
  }
}
