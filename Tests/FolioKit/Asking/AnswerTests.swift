import FolioKit
import Testing

struct AnswerTests {
  @Test(arguments: [
    ("What pressure should the rear tyre have?", "4.0 bar", "5"),
    ("How often is the gear hub oil changed?", "5,000 km", "7"),
    ("How long does it take to charge the battery?", "4.5 hours", "4"), ("What does E-34 mean?", "too hot", "8"),
  ])
  func aQuoteIsShortAndCutFromItsPageByOffsets(question: String, words: String, label: String) async throws {
    let (shelf, manual) = try await Shelf.manual()
    let answer = try await shelf.quote(question)
    #expect(answer.text.contains(words))
    #expect(answer.text.split(separator: " ").count <= 80)
    #expect(answer.citations.first?.place.label == label)
    let pages = try await shelf.library.pages(of: manual)
    for citation in answer.citations {
      #expect(pages[citation.place.page - 1].text[bytes: citation.range] == citation.quote)
    }
  }

  @Test func aProcedureComesWholeAcrossThePageBreak() async throws {
    let answer = try await Shelf.manual().shelf.quote("How do I mend a rear puncture?")
    #expect(answer.citations.map(\.place.label) == ["5", "6"])
    for part in (1...11).map({ "\n\($0). " }) + ["WARNING: Remove the battery", "CAUTION: Never lever"] {
      #expect(answer.text.contains(part))
    }
    #expect(!answer.text.contains("front puncture"))
  }

  @Test func aProcedureWithoutNumbersComesWholeToo() async throws {
    let shelf = try await Shelf()
    let steps = [
      "Turn off the water at the stopcock.", "WARNING: The pipe may be hot.", "Remove the cap from the top of the tap.",
      "Unscrew the valve with a spanner.", "Fit a new washer to the valve.", "Tighten the valve and refit the cap.",
    ]
    let text = "# Changing a washer\n\n" + steps.joined(separator: "\n\n") + "\n\n# Drains\n\nDrains block in autumn."
    try await shelf.add("taps.md", pages: [text], quick: true)
    let answer = try await shelf.quote("How do I change a washer?")
    #expect(steps.allSatisfy(answer.text.contains))
    #expect(!answer.text.contains("Drains"))
  }

  @Test(arguments: ["Who won the battle of Hastings?", "How much does a spare key cost?"])
  func whatTheDocumentLacksIsSaidSo(question: String) async throws {
    let model = ScriptedModel("It costs 12 euros.")
    let answer = try await Shelf.manual().shelf.answerer(writingWith: model).answer(question)
    #expect(answer.status == .insufficientContext)
    #expect(answer.citations.isEmpty)
    #expect(!answer.nearest.isEmpty)
  }

  @Test func pagesInAQuestionAreReadByTheirPrintedLabel() async throws {
    let shelf = try await Shelf.manual().shelf
    #expect(Set(try await shelf.quote("What does p. 4 mean?").citations.map(\.place.page)) == [7])
    #expect(Set(try await shelf.quote("Summarize chapter 3").citations.map(\.place.label)) == ["3"])
    let missing = try await shelf.quote("What is on page 73?")
    #expect(missing.status == .insufficientContext)
    #expect(missing.text.contains("no page 73"))
  }

  @Test func onlyAFollowUpRemembers() async throws {
    let shelf = try await Shelf.manual().shelf
    let first = try await shelf.quote("What size of inner tube does the front wheel take?")
    #expect(try await shelf.quote("and the rear one?", following: first).text.contains("26-inch"))
    #expect(try await shelf.quote("and the rear one?").question == "and the rear one?")
  }

  @Test func startersAndFollowUpsCanBeAnswered() async throws {
    let (shelf, manual) = try await Shelf.manual()
    let starters = try await shelf.library.suggestions(for: manual, count: 2, quotesOnly: true)
    let followUps = try await shelf.quote("How long does it take to charge the battery?").followUps
    #expect(starters.count == 2)
    #expect(!followUps.isEmpty)
    for question in starters + followUps { #expect(try await shelf.quote(question).status == .answered, "\(question)") }
  }

  @Test func frontMatterIsNoFollowUp() async throws {
    let shelf = try await Shelf()
    let parts = [
      "# Salt and Stone", "## Imprint", "Set by hand.", "## Dedication", "To the crew.", "## The old pier",
      "The old pier is a landing stage of oak.", "## The lighthouse",
      "The lighthouse was painted red every spring by its keeper.",
    ]
    try await shelf.add("book.md", pages: [parts.joined(separator: "\n\n")])
    let answer = try await shelf.quote("What colour was the lighthouse painted?")
    #expect(answer.followUps == ["What is the old pier?"])
  }

  @Test func aBroadQuestionDrawsOnEachDocument() async throws {
    let shelf = try await Shelf()
    try await shelf.add(
      "long.txt", pages: (1...40).map { "War is a misery for the poor, as the siege of year \($0) showed." })
    try await shelf.add(
      "short.txt", pages: ["The general held that war is an art which can be learned.", "He liked plums."])
    let answer = try await shelf.quote("Compare the two books' views of war")
    #expect(answer.kind == .interpretation)
    #expect(Set(answer.citations.map(\.place.document)) == ["long.txt", "short.txt"])
  }
}
