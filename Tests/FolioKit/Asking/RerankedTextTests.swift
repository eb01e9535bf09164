import Testing

@testable import FolioKit
@testable import FolioRetrieval

struct RerankedTextTests {
  @Test func aTableIsReadUnderItsDocumentsNameAndAlsoByItsNamedRowsAlone() async throws {
    let shelf = try await Shelf()
    try await shelf.add(
      "BLUESKY_2023.md", pages: ["| Asset | Value |\n|-|-|\n| Cash | 5 |\n| Goodwill | 7 |\n| Land | 9 |"])
    let snapshot = try await shelf.library.snapshot(in: Scope())
    let query = Query("What goodwill did Blue Sky have in 2023?")
    let hit = try #require(
      try await shelf.library.retriever(for: snapshot).firstRanking(of: query, in: snapshot).hits.first)
    #expect(
      hit.passage.rerankedTexts(for: query) == [
        "Blue Sky\nAsset | Value\nCash | 5\nGoodwill | 7\nLand | 9", "Blue Sky\nGoodwill | 7",
      ])
  }
}
