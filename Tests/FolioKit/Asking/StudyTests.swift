import FolioKit
import Testing

struct StudyTests {
  private static let pages = [
    "One wet evening Dr. Edmund Harrow came to Oxford by the late coach. The maid took Harrow up to his room. "
      + "At supper Mrs. Harrow said that Oxford was dull. Nobody answered Mrs. Harrow, and soon Harrow went to bed.",
    "A stranger named Vane lodged at the inn. All that week Vane watched the house. The doctor's wife feared Vane.",
    "At last the truth came out: Vane and Harrow were one and the same man.",
  ]

  @Test func namesAreJoinedOnlyOnceThePagesReadHaveJoinedThem() async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add("book.txt", pages: Self.pages)
    func names(readTo page: Int) async throws -> Set<Set<String>> {
      try await shelf.library.setPosition(.page("\(page)"), in: book)
      let people = try await shelf.library.characters(in: book, quotesOnly: true)
      #expect(people.map(\.latestPlace.page).max() == page)
      return Set(people.map { Set([$0.name] + $0.otherNames) })
    }
    #expect(try await names(readTo: 3) == [["Dr. Edmund Harrow", "Harrow", "Vane"], ["Mrs. Harrow"]])
    #expect(try await names(readTo: 2) == [["Dr. Edmund Harrow", "Harrow"], ["Mrs. Harrow"], ["Vane"]])
  }

  @Test func oneCharactersTraitsAreNotPinnedOnAnother() async throws {
    let shelf = try await Shelf()
    let page =
      "Then Watson let in a caller. The caller was a young, amiable and forgetful man. Soon Watson sat down."
    let model = ScriptedModel("Watson was a young, amiable and forgetful man.")
    let people = try await shelf.characters(of: shelf.add("a.txt", pages: [page]), writingWith: model)
    #expect(people.map(\.source) == [.quote])
  }

  @Test func aNameTypedInSmallLettersIsStillAName() async throws {
    let shelf = try await Shelf()
    try await shelf.add("book.txt", pages: Self.pages)
    #expect(try await shelf.quote("who is vane").kind == .interpretation)
    #expect(try await shelf.quote("who is dull").kind != .interpretation)
  }

  @Test func aCardsAnswerIsCutFromItsPage() async throws {
    let (shelf, manual) = try await Shelf.manual()
    let cards = try await shelf.library.flashcards(for: manual, section: "chapter 4", count: 3, quotesOnly: true)
    #expect(cards.count == 3)
    for card in cards {
      #expect(
        card.question.replacing("____", with: card.answer)
          == card.citation.quote.split(separator: "\n").joined(separator: " "))
      #expect(card.citation.place.label == "4")
    }
  }

  @Test(arguments: [
    ("When was the mill at Harby rebuilt?", "1820", ["1820"]), ("When was the mill at Harby rebuilt?", "1066", []),
    ("When was the mill of Quill rebuilt?", "1820", []),
  ])
  func aModelsQuestionIsKeptOnlyIfThePageGivesItsAnswer(question: String, meant: String, answers: [String]) async throws
  {
    let shelf = try await Shelf()
    let book = try await shelf.add(
      "a.txt", pages: ["The old mill at Harby was rebuilt in 1820 by the parish."], quick: true)
    let model = ScriptedModel("", filling: #"{"answer":"\#(meant)","question":"\#(question)"}"#)
    let cards = try await shelf.answerer(writingWith: model).flashcards(of: book.id, section: nil, count: 1) { _ in }
    #expect(cards.map(\.answer) == answers)
  }

  @Test func aDocumentsTextStaysTextInAnki() async throws {
    let shelf = try await Shelf()
    let page = "#a is the \"tag\" <img src=x> or [sound:a.ogg], which weighs 12 grams in all."
    let book = try await shelf.add("a.txt", pages: [page], quick: true)
    let lines = try await shelf.library.flashcards(for: book, quotesOnly: true).ankiText(deck: "A\n#html:false")
      .split(separator: "\n")
    #expect(lines.prefix(3) == ["#separator:tab", "#html:true", "#deck:A #html:false"])
    #expect(lines.dropFirst(3).map { $0.split(separator: "\t").count } == [2])
    #expect(["#", "\"", "<img", "[sound"].filter(lines.dropFirst(3).joined().contains) == [])
  }
}
