import Foundation

/// SentencePiece's tokeniser: of all ways to cut a word into known pieces, the likeliest.
struct UnigramTokenizer: Tokenizer {
  /// SentencePiece trains pieces of at most 16 characters.
  private static let longestPiece: Int = 64
  /// Below the score of any real piece.
  private static let unknownScore: Double = -30
  private static let wordStart: [UInt8] = Array("\u{2581}".utf8)

  let vocabulary: Vocabulary
  let unknown: Int

  func ids(of text: String) -> [Int] {
    // NFKC and these few rules stand in for the table of replacements that the published file carries.
    let words = text.flatMap(Self.normalized)
      .filter { $0.value >= 0x20 && $0.value != 0x7F || $0.properties.isWhitespace && $0.value != 0x0B }
      .split {
        $0.properties.isWhitespace || (0x200B...0x200F).contains($0.value) || $0 == "\u{FEFF}" || $0 == "\u{FFFD}"
      }
    return vocabulary.withView { view in
      words.flatMap { word in
        (Self.wordStart + String(String.UnicodeScalarView(word)).utf8).withUnsafeBytes { split($0, in: view) }
      }
    }
  }

  /// As in the reference, a long cluster is normalised scalar by scalar, which keeps the order of its marks.
  private static func normalized(_ character: Character) -> [Unicode.Scalar] {
    if character.isASCII { return Array(character.unicodeScalars) }
    let parts = character.utf8.count < 6 ? [String(character)] : character.unicodeScalars.map(String.init)
    return parts.flatMap(\.precomposedStringWithCompatibilityMapping.unicodeScalars)
  }

  private func split(_ word: UnsafeRawBufferPointer, in view: Vocabulary.View) -> [Int] {
    var best = [(score: Double, start: Int, id: Int)](repeating: (-.infinity, 0, unknown), count: word.count + 1)
    best[0].score = 0
    func isBoundary(_ index: Int) -> Bool { index == word.count || word[index] & 0xC0 != 0x80 }
    for start in word.indices where isBoundary(start) {
      var isFirstCharacter = true
      for end in start + 1...min(word.count, start + Self.longestPiece) where isBoundary(end) {
        defer { isFirstCharacter = false }
        let id = view.id(of: UnsafeRawBufferPointer(rebasing: word[start..<end]))
        guard id != nil || isFirstCharacter else { continue }
        let score = best[start].score + (id.map { Double(view.score(of: $0)) } ?? Self.unknownScore)
        if score > best[end].score { best[end] = (score, start, id ?? unknown) }
      }
    }
    var ids: [Int] = []
    var end = word.count
    while end > 0 {
      if best[end].id != unknown || ids.last != unknown { ids.append(best[end].id) }
      end = best[end].start
    }
    return ids.reversed()
  }
}
