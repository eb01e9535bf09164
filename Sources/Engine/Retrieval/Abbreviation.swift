import FolioStore
import FolioText

/// Finds what a document says an abbreviation stands for, as in "anti-lock braking system (ABS)".
enum Abbreviation {
  /// A definition comes with one of the first uses.
  private static let passagesRead: Int = 4

  static func meaning(of abbreviation: String, in index: ScopedIndex) throws -> String? {
    for (slot, _) in try index.occurrences(ofAny: [Analyzer.terms(of: abbreviation)]).prefix(passagesRead) {
      if let text = try index.passage(at: slot)?.text, let meaning = meaning(of: abbreviation, in: text) {
        return meaning
      }
    }
    return nil
  }

  static func meaning(of abbreviation: String, in text: String) -> String? {
    let letters = Array(abbreviation.lowercased().filter(\.isLetter))
    let words = Word.split(text)
    for use in ["(", "(“", "(\""].flatMap({ text.byteRanges(of: $0 + abbreviation) }) {
      let before = words.prefix { $0.range.upperBound <= use.lowerBound }.suffix(letters.count + 3)
      var missing = letters[...]
      for word in before.reversed() where word.text.first == missing.last {
        missing.removeLast()
        if missing.isEmpty, let last = before.last { return text[bytes: word.range.lowerBound..<last.range.upperBound] }
      }
    }
    return nil
  }
}
