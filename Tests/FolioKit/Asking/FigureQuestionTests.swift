import FolioCore
import FolioKit
import Testing

struct FigureQuestionTests {
  private static let accounts = Task {
    let shelf = try await Shelf()
    let table = """
      # Results

      (in millions)

      | | 2015 | 2016 | 2017 |
      |-|-|-|-|
      | Net sales | $900 | $1,000 | $1,250 |
      | Unearned revenue | 10 | 20 | 30 |
      | Operating income | 210 | 186 | 106 |
      | Tax | (5) | (7) | (9) |
      """
    try await shelf.add("accounts.md", pages: [table])
    return shelf
  }

  @Test(arguments: [
    ("What were net sales in 2017?", "$1,250 million"), ("What was the amount of tax in 2016?", "−7 million"),
    ("In which year was operating income higher, 2016 or 2017?", "2016"), ("What was revenue in 2017?", nil),
    ("What was the change in net sales in 2017?", nil), ("What were net sales in 2016 and 2017?", nil),
    ("What was tax as a percentage of net sales in 2017?", nil), ("What were net sales in 2019?", nil),
  ])
  func withNoModelOnlyANamedCellIsGiven(question: String, short: String?) async throws {
    #expect(try await Self.accounts.value.quote(question).short == short)
  }

  @Test(arguments: [
    ("did operating income go up or down in 2017", #""operation": "change""#, "down", "106 − 186 = −80"),
    (
      "What was the mean of net sales from 2015 to 2017?", #""operation": "average""#, "$1,050 million",
      "(900 + 1,000 + 1,250) ÷ 3 = 1,050"
    ),
    (
      "What was operating income as a percentage of net sales in 2016?",
      #""operation": "percentage of", "part": "Operating income", "whole": "Net sales""#, "18.6%", "186 ÷ 1,000 = 18.6%"
    ),
    ("What was revenue in 2017?", #""operation": "look up", "search": "Net sales in 2017""#, "$1,250 million", nil),
  ])
  func aModelPicksAndCodeCalculates(question: String, fields: String, short: String, working: String?) async throws {
    let model = ScriptedModel("", filling: #"{"kind": "figure", \#(fields)}"#)
    let shelf = try await Self.accounts.value
    let answer = try await shelf.answerer(writingWith: model).answer(question)
    #expect(answer.short == short)
    #expect(answer.working == working)
    #expect(answer.citations.contains { $0.quote.contains("in millions") })
  }

  @Test(arguments: [
    ("What was the change in net sales in 2015?", #""operation": "change""#),
    ("What was capex in 2017?", #""operation": "look up", "row": "Tax""#),
    ("By how much did profit change in 2017?", #""operation": "change", "row": "Invented row""#),
  ])
  func aMissingYearOrAnInventedRowGivesNoFigure(question: String, fields: String) async throws {
    let model = ScriptedModel("It rose by 250.", filling: #"{"kind": "figure", \#(fields)}"#)
    let answer = try await Self.accounts.value.answerer(writingWith: model).answer(question)
    #expect(answer.short == nil)
    #expect(answer.source == .quote)
  }

  @Test func oneSegmentIsNotTakenForTheWhole() async throws {
    let shelf = try await Shelf()
    let rows = "| Home |\n| Operating income | 5 | 9 |\n| Abroad |\n| Operating income (loss) | (1) | (3) |"
    try await shelf.add("segments.md", pages: ["| | 2016 | 2017 |\n|-|-|-|\n" + rows])
    let model = ScriptedModel("", filling: #"{"operation": "change", "row": "Abroad: Operating income (loss)"}"#)
    let answerer = try await shelf.answerer(writingWith: model)
    #expect(try await answerer.answer("did operating income go up or down in 2017").short == nil)
    #expect(try await answerer.answer("did operating income abroad go up or down in 2017").short == "down")
  }

  @Test func theShortAnswerIsKeptInTheHistory() async throws {
    let shelf = try await Shelf()
    try await shelf.add("parts.csv", pages: ["Part,Torque\nAxle nut,35 Nm\nStem bolt,6 Nm\n"])
    _ = try await shelf.quote("What is the torque for the stem bolt?")
    #expect(try await shelf.library.history().map(\.answer.short) == ["6 Nm"])
  }
}
