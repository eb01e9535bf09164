import FolioStore
import FolioText

extension Passage {
  /// The forms in which the cross-encoder reads it, of which the best counts.
  ///
  /// Each opens with the document's name as the question gives it, or the passages that happen to repeat that name
  /// would win. A table is also read without the rows that share no word with the question, which drown the others.
  func rerankedTexts(for query: Query) -> [String] {
    let name = query.words(naming: document).joined(separator: " ")
    let whole = (name.isEmpty ? "" : name + "\n") + indexText
    let rows = text.split(separator: "\n").filter { $0.contains(" | ") }
    let asked = Set(query.keywords.map(\.term) + query.synonyms.joined().joined())
    let idle = Set(rows.filter { asked.isDisjoint(with: Analyzer.terms(of: String($0))) })
    guard !idle.isEmpty, idle.count < rows.count else { return [whole] }
    return [whole, whole.split(separator: "\n").filter { !idle.contains($0) }.joined(separator: "\n")]
  }
}
