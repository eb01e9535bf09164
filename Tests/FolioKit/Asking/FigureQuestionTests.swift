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

  @Test(arguments: [(4.0, true), (-4.0, false)])
  func aChangeIsWorkedOutOnlyIfTheModelFindsOneAskedFor(odds: Double, isGiven: Bool) async throws {
    let model = ScriptedModel("", filling: #"{"kind": "figure", "operation": "change"}"#, odds: odds)
    let answer = try await Self.accounts.value.answerer(writingWith: model).answer(
      "How far did net sales move in 2017?")
    #expect((answer.working == "1,250 − 1,000 = 250") == isGiven)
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

  private func answer(_ question: String, from pages: [String], filling fields: String, writing text: String = "")
    async throws -> Answer
  {
    let shelf = try await Shelf()
    try await shelf.add("report.md", pages: pages)
    return try await shelf.answerer(writingWith: ScriptedModel(text, filling: "{\(fields)}")).answer(question)
  }

  private static func table(_ title: String, _ heads: String..., rows: String...) -> String {
    let rule = "|-" + heads.map { _ in "|-" }.joined() + "|"
    return (["# \(title)\n", "| | \(heads.joined(separator: " | ")) |", rule] + rows.map { "| \($0) |" }).joined(
      separator: "\n")
  }

  @Test func arithmeticIsDoneEvenWhereAModelCallsTheQuestionAFact() async throws {
    let page = Self.table("Results", "2018", "2019", rows: "Net income | 40 | 50")
    let answer = try await answer(
      "What is the average net income for 2018 and 2019?", from: [page],
      filling: #""kind": "fact", "operation": "average""#)
    #expect(answer.short == "45")
  }

  @Test func theFigureThatAReportRepeatsOutranksOneThatItGivesOnce() async throws {
    let once = Self.table("As if merged", "2018", "2019", rows: "Net sales | 700 | 900")
    let actual = ["Results", "Five years"].map { Self.table($0, "2018", "2019", rows: "Net sales | 500 | 600") }
    let (question, fields) = ("By how much did net sales change in 2019?", #""operation": "change""#)
    #expect(try await answer(question, from: [once] + actual, filling: fields).short == "100")
    let tied = try await answer(
      question, from: [once, actual[0]], filling: fields, writing: "Net sales in 2019 were 900.")
    #expect(tied.short == nil)
    #expect(tied.source == .quote)
  }

  @Test(arguments: [
    (["June 30, 2019", "March 31, 2019", "December 31, 2018"], "March 31, 2019", "25"),
    (["June 30, 2019", "March 31, 2019", "December 31, 2018"], "December 31, 2018", nil),
    (["December 31, 2019", "December 31, 2018", "January 1, 2018"], "", "15"),
  ])
  func aColumnIsPickedOnlyWithinItsYear(heads: [String], picked: String, short: String?) async throws {
    let page = Self.table("Results", heads[0], heads[1], heads[2], rows: "Receivables | 10 | 20 | 30")
    let fields = #""operation": "average", "2018": "December 31, 2018", "2019": "\#(picked)""#
    #expect(
      try await answer("What is the average receivables for 2018 and 2019?", from: [page], filling: fields).short
        == short)
  }

  @Test func aRowAfterItsGroupsTotalIsOutsideTheGroup() async throws {
    let page = Self.table(
      "Results", "2018", "2019", rows: "Costs:", "Wages | 3 | 4", "Total costs | 3 | 4", "Profit | 9 | 7")
    let answer = try await answer(
      "By how much did profit change in 2019?", from: [page], filling: #""operation": "change""#)
    #expect(answer.text.hasPrefix("Profit: down by 2"))
  }

  @Test func theShortAnswerIsKeptInTheHistory() async throws {
    let shelf = try await Shelf()
    try await shelf.add("parts.csv", pages: ["Part,Torque\nAxle nut,35 Nm\nStem bolt,6 Nm\n"])
    _ = try await shelf.quote("What is the torque for the stem bolt?")
    #expect(try await shelf.library.history().map(\.answer.short) == ["6 Nm"])
  }
}
