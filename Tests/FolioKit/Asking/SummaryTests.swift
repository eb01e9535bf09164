import FolioCore
import Testing

@testable import FolioKit
@testable import FolioStore

struct SummaryTests {
  private static let goods = ["flour", "barley", "oats", "rye", "malt"]
  private static let chapters = goods.enumerated().map { index, good in
    "Chapter \(index + 1)\n\n"
      + (1...8).map { "The miller sold sack \($0) of his \(good) at the market in town." }.joined(separator: " ")
  }
  private let model = ScriptedModel("The miller sold a sack at the market. A dragon burned the mill.")

  private func summary(of book: Document, on shelf: Shelf, by model: ScriptedModel) async throws -> Answer {
    model.prompts.withLock { $0 = [] }
    return try await shelf.answerer(writingWith: model).summarize(book.id, section: nil, as: "")
  }

  private func goodsRead(by model: ScriptedModel) -> [String] {
    Self.goods.filter(model.prompts.withLock { $0.joined() }.contains)
  }

  @Test func eachClaimIsCitedAndOneThatThePagesLackIsDropped() async throws {
    let shelf = try await Shelf()
    let answer = try await summary(of: shelf.add("mill.txt", pages: Self.chapters, quick: true), on: shelf, by: model)
    #expect(answer.source == .model)
    #expect(answer.text.hasPrefix("Chapter 1: The miller sold a sack at the market.\n\nChapter 2: "))
    #expect(!answer.text.contains("dragon"))
    #expect(answer.claims.map { Set($0.citations.map { answer.citations[$0].place.page }) } == (1...5).map { [$0] })
  }

  @Test func afterOneMoreChapterOnlyThatChapterIsRead() async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add("mill.txt", pages: Self.chapters, quick: true)
    for (position, read) in [(3, ["flour", "barley", "oats"]), (4, ["rye"]), (2, [])] {
      try await shelf.library.setPosition(.page("\(position)"), in: book)
      #expect(try await summary(of: book, on: shelf, by: model).claims.count == position)
      #expect(goodsRead(by: model) == read)
    }
  }

  @Test func aStoppedSummaryGoesOnWhereItWas() async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add("mill.txt", pages: Self.chapters, quick: true)
    let replies = Locked(0)
    let stopping = ScriptedModel("The miller sold a sack at the market.") {
      let count = replies.withLock { count in
        count += 1
        return count
      }
      if count == 3 { throw CancellationError() }
    }
    await #expect(throws: CancellationError.self) { try await summary(of: book, on: shelf, by: stopping) }
    #expect(try await summary(of: book, on: shelf, by: model).claims.count == 5)
    #expect(goodsRead(by: model) == ["oats", "rye", "malt"])
  }

  @Test func anInterpretationThatIsNotBorneOutGivesWayToThePagesOwnWords() async throws {
    let shelf = try await Shelf()
    let sentence = "Marta mended the torn nets and tarred the old boats of the fishing fleet every winter."
    try await shelf.add(
      "port.txt", pages: [sentence + " The tide rose at noon.", "Marta sold her boat to pay a debt."])
    let answer = try await shelf.answerer(writingWith: ScriptedModel("A dragon flew by.")).answer("Who is Marta?")
    #expect(answer.kind == .interpretation)
    #expect(answer.text.hasPrefix("“\(sentence)”"))
    #expect(!answer.text.contains("tide"))
  }

  @Test func summariesGoWithTheirModelEditionAndDocument() async throws {
    let shelf = try await Shelf()
    func stored() throws -> Int? {
      try shelf.library.file.read { try $0.value("SELECT count(*) FROM summaries", as: \.int) }
    }
    let book = try await shelf.add("mill.txt", pages: Self.chapters, quick: true)
    let cache = SummaryCache(file: shelf.library.file)
    _ = try await summary(of: book, on: shelf, by: model)
    try await cache.keepOnly(models: [model.name])
    #expect(try stored() == 5)
    try await cache.keepOnly(models: ["another"])
    #expect(try stored() == 0)
    _ = try await summary(of: book, on: shelf, by: model)
    try await shelf.library.rebuild([book])
    #expect(try stored() == 0)
    _ = try await summary(of: book, on: shelf, by: model)
    try await shelf.library.remove([book])
    #expect(try stored() == 0)
  }

  @Test(arguments: ["## References", "REFERENCES"]) func quotesComeFromTheBodyAlone(heading: String) async throws {
    let shelf = try await Shelf()
    let references = (1...12).map {
      "[\($0)] A. Miller. Sacks and the market in town. Journal of Flour, 201\($0 % 10)."
    }
    let text =
      "# Mills\n\n## Abstract\n\nWe show that millers sell more sacks in town than at the mill.\n\n\(heading)\n\n"
      + references.joined(separator: "\n\nA further study of the sacks that millers sell in the town.\n\n")
    let paper = try await shelf.add("paper.md", pages: [text], quick: true)
    let answer = try await shelf.quote("Summarize the paper", in: Scope([paper]))
    #expect(answer.text == "We show that millers sell more sacks in town than at the mill.")
  }
}
