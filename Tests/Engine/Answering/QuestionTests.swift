import FolioStore
import FolioText
import FolioValues
import Testing

@testable import FolioAnswering

struct IntentTests {
  @Test(arguments: [
    ("What does p. 73 mean?", "73"), ("summarize pages 100-120", "100-120"), ("Explain pp. xii to xiv", "xii-xiv"),
    ("What happens on page @12?", "@12"), ("What is on page A-3?", "A-3"),
  ])
  func namedPagesAreSummarised(question: String, pages: String) {
    #expect(Intent(question).pages == PageRange(pages))
    #expect(Intent(question).aim == .summary)
  }

  @Test func aQuestionAboutAPageKeepsItsOtherWords() {
    let intent = Intent("Who rows the ferry on page 4?")
    #expect(intent.aim == .fact)
    #expect(intent.pages == PageRange("4"))
    #expect(!intent.remainder.contains("4"))
  }

  @Test(arguments: [
    "What does code P0420 mean?", "Which page lists the fuses?", "What happened?", "How far can it go?",
  ])
  func lookalikesAreOrdinaryQuestions(question: String) {
    #expect(Intent(question).pages == nil)
    #expect(Intent(question).aim == .fact)
  }

  @Test func chaptersAndSoFarAreSummarised() {
    #expect(Intent("What happens in chapter three?").section == "chapter three")
    #expect(Intent("What happens in chapter three?").aim == .summary)
    #expect(Intent("What has happened so far?").aim == .summary)
  }

  @Test func broadQuestionsAreRecognised() {
    #expect(Intent("Who is Pierre?").aim == .broad("Who is Pierre?"))
    #expect(Intent("Compare the two books' views of war").aim == .broad("war"))
    #expect(Intent("Who is the thief?").aim == .fact)
    #expect(Intent("What are the main themes?").aim == .summary)
  }

  @Test(arguments: [
    ("What drives Prince Andrew?", "What does Prince Andrew want most in life, and why?"),
    ("How does Anna change over the course of the book?", "How has Anna changed?"),
    ("What is the relationship between Holmes and Watson?", "How do Holmes and Watson feel about each other?"),
    ("What drives the rear wheel?", nil), ("How do I change a tyre?", nil),
  ])
  func anInterpretiveQuestionIsPutPlainly(question: String, plain: String?) {
    #expect(Angle(question)?.question == plain)
  }
}

struct FollowUpTests {
  @Test(arguments: [
    ("What pressure do the front tyres need?", "and the rear ones?", "What pressure do the rear tyres need?"),
    ("What pressure do the tyres need?", "and the rear ones?", "What pressure do the rear tyres need?"),
    ("How often is the hub oil changed?", "What about the brake fluid?", "How often is the brake fluid changed?"),
    ("Who is Pierre?", "What drives him?", "What drives Pierre?"),
    ("Where does Anna live?", "And Boris?", "Where does Boris live?"),
    ("What were sales in 2021?", "and in 2022?", "What were sales in 2022?"),
    ("How do I remove the battery?", "How much does it weigh?", "How much does the battery weigh?"),
    (
      "How do I remove the battery?", "How long does it take to mend a puncture?",
      "How long does it take to mend a puncture?"
    ),
  ])
  func aFollowUpIsFilledIn(previous: String, followUp: String, expected: String) {
    #expect(FollowUp.resolve(followUp, after: Answer(to: previous, "")) == expected)
  }
}
