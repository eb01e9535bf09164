/// The terms by which text is indexed and searched.
package enum Analyzer {
  /// Raise it when any text gives other terms. A library's keyword index is then rebuilt as it is opened.
  package static let version: Int = 2

  private static let longest: Int = 40

  package static func terms(of text: String) -> [String] { terms(of: Word.split(text)) }

  /// One term for each word. In scripts without spaces it is the character with its neighbour, where it has one.
  package static func terms(of words: [Word]) -> [String] { terms(of: words, stem: stem) }

  static func terms(of words: [Word], stem: (String) -> String) -> [String] {
    words.indices.map { index in
      let word = words[index]
      guard word.isUnspaced else { return stem(word.text) }
      guard index + 1 < words.count, words[index + 1].isUnspaced,
        words[index + 1].range.lowerBound == word.range.upperBound
      else { return word.text }
      return word.text + words[index + 1].text
    }
  }

  /// A folded word's common term, which is the same whatever the document. A question is too short to have a language.
  package static func stem(_ word: String) -> String {
    guard let first = word.unicodeScalars.first?.value else { return word }
    switch first {
    case 0x61...0x7A where word.utf8.count <= longest: return Stemmer.stem(EnglishSpelling.common(word), in: .english)
    // Many heavily inflected languages share these scripts, and a word's first letters suit them all.
    case 0x0370...0x052F: return String(word.unicodeScalars.prefix(5))
    case 0x0600...0x06FF where word.unicodeScalars.count <= longest: return Stemmer.stem(word, in: .arabic)
    default: return String(word.unicodeScalars.prefix(longest))
    }
  }

  /// A word's further terms in a document of this language, marked so that they match no common term. A stemmer needs
  /// the accents, which a person may leave out, so there is a stem for each way of writing it.
  package static func stems(of written: String, in language: Language) -> [String] {
    guard language != .english, written.unicodeScalars.count <= longest, let word = Word.split(written).first,
      !word.isNumber, !word.isUnspaced
    else { return [] }
    let stems = [written.lowercased(), word.text].compactMap { Word.split(Stemmer.stem($0, in: language)).first?.text }
    return Set(stems).sorted().map { "·" + $0 }
  }
}
