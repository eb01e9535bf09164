import FolioRetrieval
import FolioText
import Foundation

extension String {
  /// Stands under a model's own words in a file, so that neither the person nor a later answer takes them for fact.
  static let modelLabel: String = "(Written by a language model, and not checked against any document.)"

  var labelledAsModelWritten: String { "\(withoutControls.trimmed)\n\n\(Self.modelLabel)" }
  var nonEmpty: String? { isEmpty ? nil : self }
  var trimmed: String { trimmingCharacters(in: .whitespacesAndNewlines) }
  var oneLine: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }
  var lines: [String] { split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" }.map(String.init) }
  var endingInLineBreak: String { isEmpty || hasSuffix("\n") ? self : self + "\n" }

  /// Words such as iPhone and 5w-30 keep their spelling.
  var asSentence: String {
    let word = prefix { !$0.isWhitespace }
    return word.allSatisfy { $0.isLowercase || "'’-,".contains($0) } ? prefix(1).uppercased() + dropFirst() : self
  }

  func shortened(to length: Int) -> String { count <= length ? self : prefix(length - 1) + "…" }

  var foldedWords: [String] { Word.split(self).map(\.text) }

  /// The stems of the words that carry the meaning.
  var keyTerms: Set<String> {
    let words = Word.split(self)
    return Set(zip(words, Analyzer.terms(of: words)).filter { !StopWords.contains($0.0.text) }.map(\.1))
  }
}

extension Set<String> {
  /// How much of this set is in the other, from 0 to 1.
  func share(in other: Set<String>) -> Double { isEmpty ? 0 : Double(intersection(other).count) / Double(count) }
}
