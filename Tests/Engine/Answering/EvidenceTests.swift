import FolioInference
import FolioText
import FolioValues
import Testing

@testable import FolioAnswering
@testable import FolioRetrieval
@testable import FolioStore

struct EvidenceTests {
  private func hit(
    page: Int = 1, logit: Double?, rank: Double = 10, coverage: Double = 1, cosine: Double = 0.6, margin: Float? = nil,
    text: String = "Some words."
  ) -> Hit {
    let document = ScopedDocument(
      key: 1, revision: 1, id: "id", name: "name", title: "title", pageCount: 9, pages: 1..<10, isPartlyRead: false,
      isEnglish: true, embedder: nil, language: .english)
    let passage = Passage(
      document: document, page: Page(number: page, label: "", isApproximate: false, text: text),
      chunk: Chunk(range: 0..<text.utf8.count), headingPath: [])
    return Hit(
      passage: passage, match: .hybrid, fused: 1, coverage: coverage, cosine: cosine, logit: logit,
      span: margin.map { AnswerSpan(range: 0..<4, margin: $0) }, rank: rank)
  }

  private func weigh(_ hits: Hit..., isPageNamed: Bool = false, isKeywordOnly: Bool = false) -> Evidence {
    let result = RetrievalResult(
      query: Query("Who built the bridge?"), hits: hits, weights: [:], documents: [], isKeywordOnly: isKeywordOnly,
      unknownShare: 0, lacksYear: false)
    return Evidence(result, isPageNamed: isPageNamed)
  }

  @Test func confidenceFallsWithTheEvidence() {
    #expect(weigh(hit(logit: 9, margin: 14)).confidence == .high)
    #expect(weigh(hit(logit: 2, coverage: 0.6, margin: 0)).confidence == .medium)
    #expect(weigh(hit(logit: -5, coverage: 0.3, margin: -6)).confidence == .low)
  }

  @Test func aCloseRivalLowersTheChanceOnlyFromAnotherPage() {
    let (best, alone) = (hit(logit: 5, margin: 4), weigh(hit(logit: 5, margin: 4)).chance)
    #expect(weigh(best, hit(page: 2, logit: 5, rank: 9.9)).chance < alone)
    #expect(weigh(best, hit(page: 1, logit: 5, rank: 9.9)).chance == alone)
  }

  @Test func otherLanguagesCanEarnHighConfidenceButKeywordsAloneCannot() {
    #expect(weigh(hit(logit: nil, cosine: 0.8)).confidence == .high)
    #expect(weigh(hit(logit: nil, cosine: 0), isKeywordOnly: true).confidence == .medium)
  }

  @Test func itDeclinesWhatIsOffTheSubjectOrLacksTheFact() {
    let stray = hit(logit: -10, coverage: 0.2, cosine: 0.1, margin: -12)
    #expect(!weigh().isEnough)
    #expect(!weigh(stray).isEnough)
    #expect(weigh(stray, isPageNamed: true).isEnough)
    #expect(!weigh(hit(logit: 3, margin: -16)).isEnough)
    #expect(weigh(hit(logit: 3, margin: -16, text: "Bridge | Telford")).isEnough)
  }
}
