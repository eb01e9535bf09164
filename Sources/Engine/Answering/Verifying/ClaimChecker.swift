import FolioCore
import FolioInference
import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

/// Says whether the pages in scope support a claim. It uses no language model.
package struct ClaimChecker: Sendable {
  private static let pagesRead: Int = 3

  let retriever: Retriever
  let snapshot: LibrarySnapshot
  let verifier: Verifier

  package init(retriever: Retriever, snapshot: LibrarySnapshot, entailment: any EntailmentModel) {
    self.retriever = retriever
    self.snapshot = snapshot
    verifier = Verifier(model: entailment, leastChance: AnswerTuning.claimSupport)
  }

  package func check(_ claim: String) async throws -> ClaimCheck {
    let asked = ContinuousClock.now
    defer { Trace.note("checking", since: asked) }
    let sentences = Sentence.split(claim).map { claim[bytes: $0.range] }
    var checks: [ClaimCheck] = []
    for sentence in sentences { checks.append(try await check(sentence: sentence)) }
    let verdict: ClaimCheck.Verdict =
      [.contradicted, .notFound].first { checks.map(\.verdict).contains($0) } ?? .supported
    let citations = checks.filter { $0.verdict == verdict }.flatMap(\.citations).uniqued()
    let pages = Dictionary(citations.map { ($0.place.documentID, $0.place.page) }, uniquingKeysWith: max)
    guard !checks.isEmpty, try await snapshot.isStillRead(pages) else { return ClaimCheck(.notFound) }
    return ClaimCheck(verdict, citations: citations)
  }

  private func check(sentence: String) async throws -> ClaimCheck {
    let hits = try await retriever.rerankedHits(for: sentence, in: snapshot)
    let pages = hits.uniqued(by: \.passage.place).prefix(Self.pagesRead).map { Excerpt($0.passage) }
    guard let context = Context(pages.map { $0.choosing($0.sentences.indices) }) else { return ClaimCheck(.notFound) }
    switch try await verifier.verdict(on: sentence, in: context.sources) {
    case .supported(let source, let sentences):
      return ClaimCheck(.supported, citations: context.citations(of: sentences, in: source))
    case .contradicted(let source, let sentences):
      return ClaimCheck(.contradicted, citations: context.citations(of: sentences, in: source))
    case .notFound: return ClaimCheck(.notFound)
    }
  }
}
