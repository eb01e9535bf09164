import FolioCore
import FolioKit
import Testing

struct PlanningTests {
  @Test(arguments: [
    ("What pressure do the front tyres need?", "and the rear ones?", "What pressure do the rear tyres need?"),
    ("What pressure do the tyres need?", "and the rear ones?", "What pressure do the rear tyres need?"),
    ("How often is the hub oil changed?", "What about the brake fluid?", "How often is the brake fluid changed?"),
    ("how much engine oil does the petrol take", "what about diesel", "how much engine oil does the diesel take"),
    ("Who is Pierre?", "What drives him?", "What drives Pierre?"),
    ("Where does Anna live?", "And Boris?", "Where does Boris live?"),
    ("What were sales in 2021?", "and in 2022?", "What were sales in 2022?"),
    ("How do I remove the battery?", "How much does it weigh?", "How much does the battery weigh?"),
    (
      "How do I remove the battery?", "How long does it take to mend a puncture?",
      "How long does it take to mend a puncture?"
    ),
  ])
  func aFollowUpIsFilledIn(previous: String, followUp: String, expected: String) async throws {
    let shelf = try await Shelf.manual().shelf
    #expect(try await shelf.quote(followUp, following: Answer(to: previous, "")).question == expected)
  }

  @Test(arguments: [
    ("Can I tow 1500 kg?", "220 kg"),
    ("If the display shows E-34, then the motor stops. What should I do?", "E-34"),
  ])
  func anOrdinaryQuestionIsSearchedWhole(question: String, words: String) async throws {
    #expect(try await Shelf.manual().shelf.quote(question).text.contains(words))
  }

  @Test func aModelsSearchFindsWhatThePersonsWordsDoNot() async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add(
      "report.txt",
      pages: ["The staff canteen serves soup.", "Purchases of property and equipment were $40 million.", "The end."])
    let model = ScriptedModel(
      "Purchases of property and equipment were $40 million.",
      filling: #"{"kind": "fact", "search": "How much were purchases of property and equipment?"}"#)
    #expect(try await shelf.quote("what was the outlay").status == .insufficientContext)
    #expect(
      try await shelf.answerer(writingWith: model).answer("what was the outlay").citations.map(\.place.page) == [2])
    // A model that knows the book must not steer the search.
    try await shelf.library.setPosition(.page("2"), in: book)
    #expect(try await shelf.answerer(writingWith: model).answer("what was the outlay").status == .insufficientContext)
  }

  @Test func aYesOrNoComesWithTheSentenceThatDecidesIt() async throws {
    let model = ScriptedModel("", filling: #"{"sentence": "Do not tow a trailer.", "answer": "no"}"#)
    let answer = try await Shelf.manual().shelf.answerer(writingWith: model).answer("Can I tow a trailer?")
    #expect(answer.short == "no")
    #expect(answer.text.hasPrefix("No. Do not tow a trailer."))
    #expect(answer.citations.first?.quote == "Do not tow a trailer.")
  }

  @Test(arguments: [(5, "yes"), (0.5, nil), (-2, nil), (-6, "no")] as [(Double, String?)])
  func aYesOrNoGoesByHowSureTheModelIs(odds: Double, short: String?) async throws {
    let model = ScriptedModel("", filling: #"{"sentence": "Do not tow a trailer.", "answer": "yes"}"#, odds: odds)
    let answer = try await Shelf.manual().shelf.answerer(writingWith: model).answer("Can I tow a trailer?")
    #expect(answer.short == short)
    #expect(answer.text.contains("Do not tow a trailer."))
  }

  @Test func aWarningOnAnotherPageLeadsTheStepsAndReachesTheModel() async throws {
    let shelf = try await Shelf()
    let warning = "Never connect the charger to the frozen battery."
    let steps = """
      # Charging the battery

      Take the battery out of the frame. Connect the charger to the battery's socket. Connect the charger to the mains. \
      Wait until the charger's lamp is green. Take the charger off the battery.
      """
    try await shelf.add("bike.md", pages: [steps, "# Winter\n\nGrit wears the chain. " + warning + " It may burst."])
    let question = "can i connect the charger to the battery when it is frozen"
    #expect(try await shelf.quote(question).citations.first?.quote.contains(warning) == true)
    let model = ScriptedModel("", filling: #"{"sentence": "\#(warning)", "answer": "no"}"#)
    #expect(try await shelf.answerer(writingWith: model).answer(question).text == "No. " + warning)
    let idle = ScriptedModel("", filling: #"{"sentence": "Grit wears the chain.", "answer": "yes"}"#)
    #expect(try await shelf.answerer(writingWith: idle).answer(question).short == nil)
  }

  @Test func aQuestionOnOneThingDoesNotHaveAWholeDocumentSummarised() async throws {
    let shelf = try await Shelf()
    let days = (1...6).map {
      String(repeating: "On day \($0) the miller ground barley for the village baker. ", count: 70)
    }
    try await shelf.add("mill.txt", pages: days)
    func partsRead(for question: String, odds: Double) async throws -> Int {
      let model = ScriptedModel("Not stated.", filling: #"{"kind": "overview"}"#, odds: odds)
      _ = try await shelf.answerer(writingWith: model).answer(question)
      return model.prompts.withLock { $0.count { $0.hasSuffix("in order.") } }
    }
    #expect(try await partsRead(for: "How did the miller grind barley for the village baker?", odds: 1) == 0)
    #expect(try await partsRead(for: "What are the main themes?", odds: 3) > 3)
  }

  @Test func tablesDoNotSwellASmallModelsPrompt() async throws {
    let shelf = try await Shelf()
    let heads = (2011...2019).map { "Year ended December 31, \($0)" }.joined(separator: " | ")
    let pages = (1...8).map {
      "# Plant \($0)\n\n| | \(heads) |\n\(String(repeating: "|-", count: 10))|\n| Output of steel \(String(repeating: "| 1,234,567 ", count: 9))|"
    }
    try await shelf.add("plants.md", pages: pages)
    let model = ScriptedModel("Not stated.")
    _ = try await shelf.answerer(writingWith: model).answer("Was there an output of steel?")
    let prompt = try #require(model.prompts.withLock { $0.last })
    #expect(prompt.contains("1,234,567"))
    #expect(prompt.count < 1_000)
  }

  @Test func aGeneralAnswerIsKeptUntilAPositionIsSet() async throws {
    let shelf = try await Shelf()
    let book = try await shelf.add("book.txt", pages: ["It rained.", "It snowed."], quick: true)
    let general = try await shelf.answerer(writingWith: ScriptedModel("The butler.")).generalAnswer(to: "Who?") { _ in }
    try await shelf.record(#require(general))
    #expect(try await shelf.library.history().map(\.answer.kind) == [.general])
    try await shelf.library.setPosition(.page("1"), in: book)
    #expect(try await shelf.library.history().isEmpty)
  }
}
