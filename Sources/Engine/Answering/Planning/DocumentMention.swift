import FolioRetrieval
import FolioStore
import FolioText

/// What a request says of the documents: which it names, and whether it asks about their pages.
package struct DocumentMention: Sendable {
  /// The ids of those that it names best, by words of their file's name or their title.
  package let documents: [String]
  /// The request without those words.
  package let remainder: String
  package let asksForSummary: Bool
  package let isAboutDocuments: Bool

  package init(in request: String, among all: [ScopedDocument]) {
    let words = Word.split(request)
    let terms = Analyzer.terms(of: words)
    let matches = all.map { (id: $0.id, terms: Self.terms(naming: $0, among: Set(terms))) }
    let most = matches.map(\.terms.count).max()
    let best = matches.filter { !$0.terms.isEmpty && $0.terms.count == most }
    let naming = Set(best.flatMap(\.terms))
    var (rest, start) = ("", 0)
    for (word, term) in zip(words, terms) where naming.contains(term) {
      rest += request[bytes: start..<word.range.lowerBound]
      start = word.range.upperBound
    }
    (documents, remainder) = (best.map(\.id), rest + request[bytes: start..<request.utf8.count])
    let plan = QueryPlan(remainder)
    asksForSummary = plan.aim == .summary
    isAboutDocuments = !best.isEmpty || plan.pages != nil || plan.section != nil
  }

  /// A name counts where the request has a third of its words, since people shorten long ones.
  private static func terms(naming document: ScopedDocument, among said: Set<String>) -> Set<String> {
    let stem = document.name.lastIndex(of: ".").map { String(document.name[..<$0]) } ?? document.name
    return [stem, document.title].reduce(into: []) { found, name in
      let own = Set(Analyzer.terms(of: Word.split(name).filter { !StopWords.contains($0.text) && !$0.isNumber }))
      if own.intersection(said).count * 3 >= own.count { found.formUnion(own.intersection(said)) }
    }
  }
}
