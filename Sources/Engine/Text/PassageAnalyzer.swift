/// Finds the terms under which a document's passages are indexed. It remembers words, as most come again.
package struct PassageAnalyzer {
  private let language: Language?
  private var stems: [String: String] = [:]
  private var ownStems: [String: [String]] = [:]

  package init(language: Language?) { self.language = language }

  /// The terms with spaces between them, and the number of words. Each word's common term comes in order, for
  /// phrases, and after them its stems in the document's own language.
  package mutating func terms(of text: String) -> (text: String, count: Int) {
    let words = Word.split(text)
    var terms = Analyzer.terms(of: words) { word in
      if let known = stems[word] { return known }
      let made = Analyzer.stem(word)
      stems[word] = made
      return made
    }
    if let language, language != .english {
      for word in words {
        let written = text[bytes: word.range]
        let own = ownStems[written] ?? Analyzer.stems(of: written, in: language)
        ownStems[written] = own
        terms += own
      }
    }
    return (terms.joined(separator: " "), words.count)
  }
}
