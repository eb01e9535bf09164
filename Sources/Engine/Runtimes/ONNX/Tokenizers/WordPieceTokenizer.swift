import Foundation

/// BERT's tokeniser: clean, split at spaces and punctuation, then take the longest known piece again and again.
struct WordPieceTokenizer: Tokenizer {
  /// A longer word is unknown, as in the reference implementation.
  private static let longestWord: Int = 100

  let vocabulary: Vocabulary
  let settings: TokenizerSettings

  func ids(of text: String) -> [Int] {
    vocabulary.withView { view in
      var ids: [Int] = []
      var word: [UInt8] = []
      var scratch: [UInt8] = []
      func finishWord() {
        guard !word.isEmpty else { return }
        let count = ids.count
        if !split(word, in: view, scratch: &scratch, into: &ids) {
          ids.replaceSubrange(count..., with: [settings.unknown])
        }
        word.removeAll(keepingCapacity: true)
      }
      func take(_ scalar: Unicode.Scalar, alone: Bool) {
        if alone { finishWord() }
        UTF8.encode(scalar) { word.append($0) }
        if alone { finishWord() }
      }
      for scalar in text.unicodeScalars {
        switch scalar.value {
        case 0x20, 0x09, 0x0A, 0x0D: finishWord()
        case 0x30...0x39, 0x61...0x7A: word.append(UInt8(scalar.value))
        case 0x41...0x5A: word.append(UInt8(scalar.value) | (settings.lowercases ? 0x20 : 0))
        case 0x21...0x7E: take(scalar, alone: true)
        case _ where Self.isDropped(scalar): break
        case _ where scalar.properties.isWhitespace: finishWord()
        default:
          for part in normalized(scalar) { take(part, alone: Self.isIdeograph(scalar) || Self.isPunctuation(part)) }
        }
      }
      finishWord()
      return ids
    }
  }

  private func split(_ word: [UInt8], in view: Vocabulary.View, scratch: inout [UInt8], into ids: inout [Int]) -> Bool {
    guard word.count <= Self.longestWord || word.count(where: { $0 & 0xC0 != 0x80 }) <= Self.longestWord else {
      return false
    }
    var start = 0
    while start < word.count {
      scratch.removeAll(keepingCapacity: true)
      if start > 0 { scratch += "##".utf8 }
      let prefix = scratch.count
      scratch += word[start...]
      while true {
        guard scratch.count > prefix else { return false }
        if let id = scratch.withUnsafeBytes(view.id) {
          ids.append(id)
          break
        }
        scratch.removeLast()
      }
      start += scratch.count - prefix
    }
    return true
  }

  private func normalized(_ scalar: Unicode.Scalar) -> [Unicode.Scalar] {
    var parts = [scalar]
    if settings.stripsAccents {
      parts = String(scalar).decomposedStringWithCanonicalMapping.unicodeScalars
        .filter { $0.properties.generalCategory != .nonspacingMark }
    }
    return settings.lowercases ? parts.flatMap(\.properties.lowercaseMapping.unicodeScalars) : parts
  }

  private static func isDropped(_ scalar: Unicode.Scalar) -> Bool {
    [.control, .format, .privateUse].contains(scalar.properties.generalCategory) || scalar.value == 0xFFFD
  }

  private static func isPunctuation(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.properties.generalCategory {
    case .connectorPunctuation, .dashPunctuation, .openPunctuation, .closePunctuation, .initialPunctuation,
      .finalPunctuation, .otherPunctuation:
      true
    case .mathSymbol, .currencySymbol, .modifierSymbol: scalar.isASCII
    default: false
    }
  }

  private static func isIdeograph(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x4E00...0x9FFF, 0x3400...0x4DBF, 0x20000...0x2A6DF, 0x2A700...0x2B81F, 0x2B920...0x2CEAF, 0xF900...0xFAFF,
      0x2F800...0x2FA1F:
      true
    default: false
    }
  }
}
