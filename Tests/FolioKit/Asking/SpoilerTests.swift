import FolioCore
import FolioKit
import TestSupport
import Testing

struct SpoilerTests {
  /// Page n alone holds secret n, in its heading and its text.
  private static let secrets = ["Abrexo", "Bolquin", "Corvath", "Dulmeth", "Erskyl", "Fenwold", "Gorlith", "Hathrex"]
  private static let pages = secrets.enumerated().map { index, secret in
    "Chapter \(index + 1): \(secret)\n\nThe keeper hid the deed with \(secret) that night. “It is safe,” said \(secret) to the keeper."
  }

  @Test(arguments: 0..<3 as Range<UInt64>)
  func noTextPastThePositionIsInAnyResultPromptOrTrace(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    let shelf = try await Shelf()
    let book = try await shelf.add("book.txt", pages: Self.pages)
    let model = ScriptedModel("The keeper hid the deed with \(Self.secrets[7]) that night.")
    let library = shelf.library
    _ = try await shelf.answerer(writingWith: model).summarize(book.id, section: nil, as: "")
    _ = try await shelf.characters(of: book, writingWith: model)
    for page in 1...8 {
      _ = try await shelf.quote("Who has the deed on page \(page)?")
      try await library.highlight(Self.secrets[page - 1], onPage: page, of: book)
    }

    let position = seed == 0 ? 0 : Int.random(in: 1...7, using: &random)
    try await library.setPosition(.page("@\(position)"), in: book)
    model.prompts.withLock { $0 = [] }
    let seen = Locked("")
    let see: @Sendable (Any) -> Void = { value in seen.withLock { $0 += String(reflecting: value) } }
    try await Trace.$sink.withValue(Trace.Sink(see)) {
      let answerer = try await shelf.answerer(writingWith: model)
      let questions = [
        "Who has the deed?", "What has happened so far?", "Summarize chapter 8", "Summarize pages 1-8",
        "What drives the keeper?", "What are the main themes?",
        "What is on page \(position + 1)?", "Tell me about the deed",
      ]
      for question in questions { see(try await answerer.answer(question, emit: see)) }
      see(try await library.search("deed", options: SearchOptions(limit: 99)))
      see(try await library.check("The keeper hid the deed."))
      see(try await library.occurrences(of: "deed"))
      see(try await answerer.suggestions(for: book.id, count: 2))
      see(try await shelf.characters(of: book, writingWith: model))
      see(try await answerer.flashcards(of: book.id, section: nil, count: 8) { see($0) })
      see(try await library.flashcards(for: book, quotesOnly: true))
      see(try await library.outline(of: book))
      see(try await library.pages(of: book))
      see(try await library.history())
      see(try await library.highlights())
    }
    let all = seen.withLock { $0 } + model.prompts.withLock { $0.joined() }
    #expect(Self.secrets.filter(all.contains) == Array(Self.secrets.prefix(position)))
    #expect(!model.prompts.withLock { $0.joined() }.contains("book.txt"))
  }

  @Test func repliesAndScoresAreTheSameWhateverLiesAhead() async throws {
    var replies: [String] = []
    for ending in ["The butler poisoned the vicar. The vicar, the deed, the vicar!", "It rained."] {
      let shelf = try await Shelf()
      let book = try await shelf.add("book.txt", pages: Self.pages.prefix(3) + [ending])
      try await shelf.library.setPosition(.page("3"), in: book)
      let answer = try await shelf.quote("Who poisoned the vicar?")
      #expect(answer.status == .insufficientContext)
      replies.append(
        "\(answer.text) \(answer.nearest.map(\.page)) \(try await shelf.library.search("vicar's deed").map(\.score))")
    }
    #expect(replies[0] == replies[1])
  }

  @Test func theEndingIsNeverGuessedFromThePagesRead() async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add("book.txt", pages: Self.pages, quick: true)
    #expect(try await shelf.quote("How does it end?").citations.map(\.place.page).max() == 8)
    try await shelf.library.setPosition(.page("3"), in: book)
    #expect(try await shelf.quote("How does it end?").status == .insufficientContext)
    #expect(try await Set(shelf.quote("recap the last chapter").citations.map(\.place.page)) == [3])
  }

  @Test func oneQuestionMayLiftThePositionAndLeavesNoTrace() async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add("book.txt", pages: ["It rained all day.", "The butler poisoned the vicar."])
    try await shelf.library.setPosition(.page("1"), in: book)
    #expect(try await shelf.quote("Who poisoned the vicar?", in: Scope(includesUnread: true)).text.contains("butler"))
    #expect(try await shelf.library.history().isEmpty)
    #expect(
      try await shelf.answerer(writingWith: ScriptedModel("The butler.")).generalAnswer(to: "Who?") { _ in } == nil)
  }

  @Test(arguments: ["Who has the deed, on pages 3-5?", "Summarize pages 1-8", "What is on page 5?"])
  func pagesNamedInAQuestionOnlyNarrowThoseChosen(question: String) async throws {
    let shelf = try await Shelf()
    try await shelf.add("book.txt", pages: Self.pages, quick: true)
    let answer = try await shelf.quote(question, in: Scope(pages: PageRange("1-3")))
    #expect(Self.secrets.dropFirst(3).filter(String(reflecting: answer).contains) == [])
    #expect(answer.citations.isEmpty == question.hasSuffix("page 5?"))
  }

  @Test func aFollowUpCarriesNoNameOutOfAnUnreadPage() async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add(
      "book.txt", pages: ["The gardener lives in the lodge.", "The vicar was poisoned by Tobias Quill."])
    try await shelf.library.setPosition(.page("1"), in: book)
    let unread = Scope(documents: [book.id], includesUnread: true)
    let first = try await shelf.quote("Who poisoned the vicar?", in: unread)
    #expect(try await shelf.quote("Where does he live?", in: unread, following: first).question.contains("Quill"))
    #expect(
      try await !shelf.quote("Where does he live?", in: Scope([book]), following: first).question.contains("Quill"))
    #expect(try await !String(reflecting: shelf.library.history()).contains("Quill"))
  }

  @Test(arguments: [
    (ReadingMark.parsing("3"), 3), (.parsing("51%"), 4), (.parsing("page 170 of 640"), 2),
    (.parsing("chapter five"), 5), (.parsing("start of chapter five"), 4), (.start(ofSection: "chapter 1"), 0),
    (.words("said dulmeth to the keeper"), 4), (.words("the deed with Dulmeth"), 3), (.parsing("100%"), 8),
  ])
  func aPositionIsTheLastPageReadToItsEnd(mark: ReadingMark, page: Int) async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add("book.txt", pages: Self.pages, quick: true)
    #expect(try await shelf.library.setPosition(mark, in: book) == page)
    #expect(try await shelf.library.pages(of: book).count == page)
  }
}
