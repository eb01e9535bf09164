import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

/// Collects evidence for a broad question from across the scope. Each document is searched by itself and gets an
/// equal share, so that a long one cannot crowd out the rest.
struct Gatherer: Sendable {
  let retriever: Retriever
  let snapshot: LibrarySnapshot

  /// `overall` is the search of the whole scope for the same question.
  func gather(_ overall: RetrievalResult, section: String?) async throws -> [Excerpt] {
    let relevant = overall.hits.filter { $0.relevance > AnswerTuning.leastRelevance }.map(\.passage.document.id)
    let all = overall.documents.map(\.id)
    let chosen = (relevant + (snapshot.namesDocuments || all.count <= AnswerTuning.broadDocuments ? all : [])).uniqued()
      .prefix(snapshot.namesDocuments ? all.count : AnswerTuning.broadDocuments)
    var shares: [[Excerpt]] = []
    for id in chosen {
      let own = try await snapshot.narrowed(to: Scope(documents: [id]))
      let retrieved = all.count == 1 ? overall : try await retriever.find(overall.query.text, in: own, section: section)
      shares.append(try await excerpts(from: retrieved, snapshot: own, introducing: section == nil))
    }
    let share = max(2, AnswerTuning.broadQuotes / max(1, shares.count { !$0.isEmpty }))
    return shares.flatMap { $0.prefix(share).sorted { $0.page.number < $1.page.number } }
  }

  /// Best first, one from a page, and no two from neighbouring pages while there are others.
  private func excerpts(from retrieved: RetrievalResult, snapshot: LibrarySnapshot, introducing: Bool) async throws
    -> [Excerpt]
  {
    let ranked = try await answering(retrieved, snapshot: snapshot, introducing: introducing)
    let distance = max(1, (retrieved.documents.first?.pages.count ?? 0) / 100)
    var chosen: [Excerpt] = []
    for gap in [distance, 0] {
      for excerpt in ranked where chosen.allSatisfy({ abs($0.page.number - excerpt.page.number) > gap }) {
        chosen.append(excerpt)
      }
    }
    return chosen
  }

  /// The sentences in which the extractor finds an answer.
  private func answering(_ retrieved: RetrievalResult, snapshot: LibrarySnapshot, introducing: Bool) async throws
    -> [Excerpt]
  {
    let question = retrieved.query.text
    let name = Names.ranges(in: question).first.map { question[bytes: $0] }
    var hits = retrieved.hits.filter { $0.relevance > AnswerTuning.leastRelevance && $0.coverage > 0 }
    if let name {
      hits = hits.filter { !LoosePhrase(name).ranges(in: $0.passage.text).isEmpty }
      // A book says who someone is when they first appear.
      if introducing, Word.split(question).first?.text == "who" {
        hits += try await retriever.firstMentions(of: name, in: snapshot)
      }
    }
    try await retriever.findAnswers(in: &hits, to: question)
    let quoter = Quoter(retrieved: retrieved, retriever: retriever, snapshot: snapshot)
    return hits.enumerated().sorted { ($0.1.span?.margin ?? 0, $1.0) > ($1.1.span?.margin ?? 0, $0.0) }
      .map { quoter.sentence(from: $0.1) }
  }
}
