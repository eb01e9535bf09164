import Testing

@testable import FolioKit

struct SearchTests {
  @Test func aResultHasItsPrintedPageSectionAndScore() async throws {
    let results = try await Shelf.manual().shelf.library.search("what pressure do the tires need")
    let best = try #require(results.first)
    #expect(best.place.page == 8)
    #expect(best.place.label == "5")
    #expect(best.section == "Tyre pressure")
    #expect(best.match == .hybrid)
    #expect(results.map(\.score) == results.map(\.score).sorted(by: >))
    #expect(results.allSatisfy { (0...1).contains($0.score) })
  }

  @Test func aSmallDocumentInALargeLibraryGivesFullResults() async throws {
    let shelf = try await Shelf()
    try await shelf.add(
      "large.txt", pages: (1...300).map { "Engine oil, engine oil and more engine oil, part \($0)." }, quick: true)
    let small = try await shelf.add(
      "small.txt", pages: (1...5).map { "A long note \($0) on many things, one of them oil." }, quick: true)
    let results = try await shelf.library.search(
      "engine oil", in: Scope([small]), options: SearchOptions(usesKeywordsOnly: true))
    #expect(results.map(\.place.document) == Array(repeating: "small.txt", count: 5))
  }

  @Test func exactCodesRankFirstAndSyntaxIsText() async throws {
    let shelf = try await Shelf()
    try await shelf.add(
      "codes.txt",
      pages: [
        "Decision DEC-0045 chose 10W-30 oil, 5 litres, after 0054 tests.", "Decision DEC-0054 chose the supplier.",
        "In winter use 5W-30.", "Salt AND pepper, NEAR the stove.",
      ])
    #expect(try await shelf.library.search("DEC-0054").first?.place.page == 2)
    #expect(try await shelf.library.search("5w30 oil").first?.place.page == 3)
    for query in [
      "\"pepper", "pepper*", "AND", "NEAR(pepper", "terms:pepper", "pepper'); DROP TABLE pages;--", "^pepper\0",
    ] {
      #expect(
        try await shelf.library.search(query, options: SearchOptions(usesKeywordsOnly: true)).first?.place.page == 4)
    }
    #expect(try await shelf.library.search("*", options: SearchOptions(usesKeywordsOnly: true)).isEmpty)
  }

  @Test(arguments: [("轮胎气压", 2), ("タイヤの空気圧", 3), ("ลมยาง", 4)])
  func scriptsWithoutSpacesAreFound(query: String, page: Int) async throws {
    let shelf = try await Shelf()
    let pages = ["发动机机油应当定期更换。", "每个月都要检查轮胎气压是否正常。", "毎月タイヤの空気圧を点検してください。", "ควรตรวจสอบลมยางทุกเดือน"]
    try await shelf.add("asia.txt", pages: pages, quick: true)
    #expect(try await shelf.library.search(query).first?.place.page == page)
  }

  @Test func anotherLanguageIsSearchedByMeaning() async throws {
    let shelf = try await Shelf()
    try await shelf.add(
      "de.txt", pages: ["Die Suppe wird mit Salz und Pfeffer gewürzt.", "Der Wagen muss jedes Jahr in die Werkstatt."])
    let best = try await shelf.library.search("Wie oft ist eine Inspektion des Autos nötig?").first
    #expect(best?.place.page == 2)
  }

  @Test func aClearLeadSparesTheRerankerMostPassages() async throws {
    let library = try await Shelf.manual().shelf.library
    let snapshot = try await library.snapshot(in: Scope())
    let retriever = try library.retriever(for: snapshot)
    func reranked(_ question: String) async throws -> Int {
      try await retriever.find(question, in: snapshot).hits.count { $0.logit != nil }
    }
    #expect(try await reranked("How do I check the tyre pressure?") < 12)
    #expect(try await reranked("Who won the battle of Hastings?") == 20)
  }

  @Test func theLargestLimitGivesEveryPassage() async throws {
    let (shelf, manual) = try await Shelf.manual()
    #expect(try await shelf.library.search("tyre", options: SearchOptions(limit: .max)).count == manual.passages)
  }

  @Test func aTypoStillFindsTheWord() async throws {
    let results = try await Shelf.manual().shelf.library.search(
      "punctrue", options: SearchOptions(usesKeywordsOnly: true))
    #expect(results.first?.text.contains("puncture") == true)
  }

  @Test func sectionsAndPagesFilterBeforeRanking() async throws {
    let library = try await Shelf.manual().shelf.library
    let inChapter = try await library.search("battery", options: SearchOptions(limit: 50, section: "chapter 5"))
    #expect(!inChapter.isEmpty)
    #expect(inChapter.allSatisfy { ["5", "6"].contains($0.place.label) })
    #expect(Set(try await library.search("battery", in: Scope(pages: PageRange("8"))).map(\.place.label)) == ["8"])
    await #expect { try await library.search("battery", in: Scope(pages: PageRange("99"))) } throws: {
      FolioError($0).code == .notFound
    }
  }

  @Test func exactSearchListsEveryOccurrenceInOrder() async throws {
    let shelf = try await Shelf()
    try await shelf.add(
      "a.txt", pages: ["Use 5W-30. Not 5W 30.", "Nothing.", "5w-30 here, and 5W-30 there."], quick: true)
    let found = try await shelf.library.occurrences(of: "5W-30")
    #expect(found.map(\.place.page) == [1, 3, 3])
    #expect(found.map { $0.text[bytes: $0.matches[0]] } == ["5W-30", "5w-30", "5W-30"])
  }
}
