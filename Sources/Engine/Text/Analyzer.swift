/// The terms by which text is indexed and searched. A change here needs a migration that rebuilds the keyword index.
package enum Analyzer {
  private static let longest: Int = 40

  package static func terms(of text: String) -> [String] { terms(of: Word.split(text)) }

  /// One term for each word. In scripts without spaces it is the character with its neighbour, where it has one.
  package static func terms(of words: [Word]) -> [String] { terms(of: words, stem: stem) }

  /// For a long text, in which most words come again: `stems` keeps those seen so far.
  package static func terms(of text: String, stems: inout [String: String]) -> [String] {
    terms(of: Word.split(text)) { word in
      if let known = stems[word] { return known }
      let made = stem(word)
      stems[word] = made
      return made
    }
  }

  private static func terms(of words: [Word], stem: (String) -> String) -> [String] {
    words.indices.map { index in
      let word = words[index]
      guard word.isUnspaced else { return stem(word.text) }
      guard index + 1 < words.count, words[index + 1].isUnspaced,
        words[index + 1].range.lowerBound == word.range.upperBound
      else { return word.text }
      return word.text + words[index + 1].text
    }
  }

  /// `word` is folded already.
  package static func stem(_ word: String) -> String {
    guard let first = word.unicodeScalars.first?.value else { return word }
    switch first {
    case 0x61...0x7A where word.utf8.count <= longest: return EnglishStemmer.stem(word)
    // Heavily inflected languages: a word's first letters are a good enough stem.
    case 0x0370...0x052F: return String(word.unicodeScalars.prefix(5))
    case 0x0600...0x06FF: return arabicStem(word)
    default: return String(word.unicodeScalars.prefix(longest))
    }
  }

  private static let arabicPrefixes: [[Unicode.Scalar]] = ["وال", "بال", "كال", "فال", "لل", "ال", "و"]
    .map { Array($0.unicodeScalars) }
  private static let arabicSuffixes: [[Unicode.Scalar]] = ["ها", "ان", "ات", "ون", "ين", "يه", "ه", "ي"]
    .map { Array($0.unicodeScalars) }

  /// Strips the article, a joined "and" and the commonest endings.
  private static func arabicStem(_ word: String) -> String {
    var letters = Array(word.unicodeScalars.prefix(longest))[...]
    if let prefix = arabicPrefixes.first(where: { letters.starts(with: $0) && letters.count >= $0.count + 3 }) {
      letters.removeFirst(prefix.count)
    }
    for suffix in arabicSuffixes where letters.count >= suffix.count + 3 && letters.suffix(suffix.count) == suffix[...]
    {
      letters.removeLast(suffix.count)
    }
    return String(String.UnicodeScalarView(letters))
  }
}
