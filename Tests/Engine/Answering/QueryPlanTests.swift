import FolioStore
import FolioText
import FolioValues
import Testing

@testable import FolioAnswering

struct QueryPlanTests {
  @Test(arguments: [
    ("What does p. 73 mean?", "73"), ("summarize pages 100-120", "100-120"), ("Explain pp. xii to xiv", "xii-xiv"),
    ("What happens on page @12?", "@12"), ("What is on page A-3?", "A-3"),
  ])
  func namedPagesAreSummarised(question: String, pages: String) {
    #expect(QueryPlan(question).pages == PageRange(pages))
    #expect(QueryPlan(question).aim == .summary)
  }

  @Test func aQuestionAboutAPageKeepsItsOtherWords() {
    let plan = QueryPlan("Who rows the ferry on page 4?")
    #expect(plan.aim == .fact)
    #expect(plan.pages == PageRange("4"))
    #expect(!plan.remainder.contains("4"))
  }

  @Test(arguments: [
    "What does code P0420 mean?", "Which page lists the fuses?", "What happened?", "How far can it go?",
  ])
  func lookalikesAreOrdinaryQuestions(question: String) {
    #expect(QueryPlan(question).pages == nil)
    #expect(QueryPlan(question).aim == .fact)
  }

  @Test func chaptersAndSoFarAreSummarised() {
    #expect(QueryPlan("What happens in chapter three?").section == "chapter three")
    #expect(QueryPlan("What happens in chapter three?").aim == .summary)
    #expect(QueryPlan("What has happened so far?").aim == .summary)
  }

  @Test func broadQuestionsAreRecognised() {
    #expect(QueryPlan("Who is Pierre?").aim == .broad("Who is Pierre?"))
    #expect(QueryPlan("Compare the two books' views of war").aim == .broad("war"))
    #expect(QueryPlan("Who is the thief?").aim == .fact)
    #expect(QueryPlan("What are the main themes?").aim != .summary)
  }

  @Test func aChapterMayBeNamedByItsPlace() {
    #expect(QueryPlan("recap the last chapter").section == "last chapter")
    #expect(QueryPlan("recap the last chapter").aim == .summary)
  }

  @Test(arguments: [
    ("Is the warranty valid throughout the EU?", QueryPlan.Kind.yesNo),
    ("oil light is on, can i keep driving?", .yesNo),
    ("did operating income go up or down in 2017", .figure), ("How do I mend a puncture?", .steps),
    ("Can you tell me the range?", .fact), ("Why did she leave?", .explanation), ("how big is the tank", .fact),
    ("If the light blinks, then the motor stops. What should I do?", .steps),
  ])
  func grammarGivesTheKind(question: String, kind: QueryPlan.Kind) {
    #expect(QueryPlan(question).kind == kind)
    #expect(QueryPlan(question).aim == .fact)
  }
}
