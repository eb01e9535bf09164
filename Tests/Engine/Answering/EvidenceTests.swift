import FolioInference
import FolioText
import FolioValues
import Testing

@testable import FolioAnswering
@testable import FolioRetrieval
@testable import FolioStore

struct EvidenceTests {
  private func hit(
    page: Int = 1, logit: Double?, rank: Double = 10, coverage: Double = 1, margin: Float? = nil,
    text: String = "Some words."
  ) -> Hit {
    let document = ScopedDocument(
      key: 1, revision: 1, id: "id", name: "name", title: "title", pageCount: 9, pages: 1..<10, isPartlyRead: false,
      isEnglish: true, embedder: nil, language: .english)
    let passage = Passage(
      document: document, page: Page(number: page, label: "", isApproximate: false, text: text),
      chunk: Chunk(range: 0..<text.utf8.count), headingPath: [])
    return Hit(
      passage: passage, match: .hybrid, fused: 1, coverage: coverage, logit: logit,
      span: margin.map { AnswerSpan(range: 0..<4, margin: $0) }, rank: rank)
  }

  private func weigh(_ hits: Hit..., isPageNamed: Bool = false) -> Evidence {
    let result = RetrievalResult(
      query: Query("Who built the bridge?"), hits: hits, weights: [:], documents: [], isKeywordOnly: false,
      lacksYear: false)
    return Evidence(result, isPageNamed: isPageNamed)
  }

  @Test func confidenceFallsWithTheEvidence() {
    #expect(weigh(hit(logit: 9, margin: 10)).confidence == .high)
    #expect(weigh(hit(logit: 2, margin: 2)).confidence == .medium)
    #expect(weigh(hit(logit: -5, coverage: 0.3, margin: -6)).confidence == .low)
  }

  @Test func aCloseRivalLowersTheChanceOnlyFromAnotherPage() {
    let (best, alone) = (hit(logit: 5, margin: 4), weigh(hit(logit: 5, margin: 4)).chance)
    #expect(weigh(best, hit(page: 2, logit: 5, rank: 9.9)).chance < alone)
    #expect(weigh(best, hit(page: 1, logit: 5, rank: 9.9)).chance == alone)
  }

  @Test func withoutTheRerankerNothingIsOfHighConfidence() {
    #expect(weigh(hit(logit: nil, margin: 12)).confidence == .medium)
  }

  @Test func itDeclinesWhatIsOffTheSubjectOrLacksTheFact() {
    #expect(!weigh().isEnough)
    #expect(!weigh(hit(logit: -10)).isEnough)
    #expect(weigh(hit(logit: -10), isPageNamed: true).isEnough)
    #expect(!weigh(hit(logit: 3, margin: -15)).isEnough)
    #expect(weigh(hit(logit: 3, margin: -15, text: "Bridge | Telford")).isEnough)
  }
}
