import FolioCore
import FolioInference
import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioAssistant

/// What code makes of a model's reading, right or wrong. `Benchmarks/Assistant` measures how well a real one reads.
struct GuidedLoopTests {
  @Test func stepsAreCarriedOutInOrderAndCanBeUndone() async throws {
    let model = ScriptedModel(
      reading: steps(Step(.remember, "my car takes 5W-30"), Step(.task, "book the service", "on Friday at nine")),
      steps(Step(.complete, "booked the service")), meaning(.completion))
    let stage = try await Stage(Desk(), model: model)
    let reply = try await stage.send(
      "Remember that my car takes 5W-30 and remind me on Friday at nine to book the service.")
    #expect(
      reply.text == "Remembered: My car takes 5W-30\n\nReminder set for Friday 27 March 2026 at 09:00: Book the service"
    )
    #expect(try await stage.send("I've booked the service").text == "Done: Book the service")
    #expect(try await stage.send("Undo that").text == "Undone: Done: Book the service")
  }

  @Test(arguments: ["Add \"red\" lentils \\ peas to my groceries list", "买 牛奶 und Öl", "牛乳をリストに追加して"])
  func aRealModelCanOnlyCopyFromTheRequest(request: String) async throws {
    let stretch = JSONSchema.stretch(of: RequestReader.pieces(of: request))
    let reply = try await RealModels.languageModel().fill(
      ["a": stretch, "b": stretch], told: "Name two planets.", about: "Which are the largest?")
    for value in [reply["a"], reply["b"]] { #expect(try request.contains(#require(value.string)) || value == "") }
  }

  @Test func wordsThatAreNotInTheRequestAreNeverWritten() async throws {
    let desk = try Desk(["notes/codes.md": "# Codes"])
    let model = ScriptedModel(
      reading: steps(Step(.note, "the code is 9999", "")), steps(Step(.append, "9999", "codes")))
    let stage = try await Stage(desk, model: model)
    try await stage.send("Make a note that the code is 7731")
    #expect(try await stage.send("Add 7731 to my codes").error?.code == .failed)
    let bodies = try await desk.workspace.files().map(\.body).joined()
    #expect(bodies.contains("the code is 7731"))
    #expect(!bodies.contains("9999"))
  }

  @Test func aFactThatTheModelLeavesOutIsStillKept() async throws {
    let stage = try await Stage(Desk(), model: ScriptedModel(reading: steps(Step(.remember, ""))))
    #expect(try await stage.send("Remember that my aunt lives in Porto").text.hasSuffix("my aunt lives in Porto"))
  }

  @Test func everyItemOfARequestReachesTheList() async throws {
    let desk = try Desk(["notes/shopping.md": "# Shopping\n\n- tea\n"])
    let model = ScriptedModel(reading: steps(Step(.append, "figs", "shopping list")))
    try await Stage(desk, model: model).send("add figs, rice and oat milk to the shopping list")
    #expect(try desk.read("notes/shopping.md").hasSuffix("- tea\n- figs, rice and oat milk\n"))
  }

  @Test func aQuestionThatIsMisreadAsANoteSavesNothing() async throws {
    let desk = try Desk()
    let model = ScriptedModel(
      ["About 384,000 km."], reading: steps(Step(.compose, "the moon", "")), ["meaning": "The user asks a question"])
    #expect(try await Stage(desk, model: model).send("how far off is the moon again").modelText == "About 384,000 km.")
    #expect(try await desk.paths().isEmpty)
  }

  @Test func aRelevantMemoryIsRecalledUntilItIsForgotten() async throws {
    let desk = try Desk(["memory/oil.md": "My car takes 5W-30", "memory/tea.md": "I drink green tea"])
    let model = ScriptedModel(
      ["It takes 5W-30. Change it every 9000 km."], reading: steps(Step(.question)),
      steps(Step(.delete, "my car takes 5W-30")), meaning(.deletion), steps(Step(.question)))
    let stage = try await Stage(desk, model: model, agrees: true)
    let reply = try await stage.send("Which oil does my car need?")
    #expect(reply.recalled.map(\.path) == ["memory/oil.md"])
    #expect(model.prompts[0].contains("- My car takes 5W-30"))
    #expect(reply.modelText == "It takes 5W-30.")
    try await stage.send("Forget that my car takes 5W-30")
    #expect(try await stage.send("Which oil does my car need?").recalled.isEmpty)
    #expect(!model.prompts(underSchema: true).joined().contains("From my notes"))
  }

  @Test(arguments: [
    ("Mark call the plumber as done", Step(.complete, "call the plumber")),
    ("Tick off the call", Step(.complete, "call")),
    ("Delete my holiday note", Step(.delete, "holiday note")), ("Delete my holiday note", Step(.delete, "work")),
    ("Remind me yesterday to eat", Step(.task, "eat", "yesterday")),
    ("Remind me on 31 February to eat", Step(.task, "eat", "on 31 February")), ("Put that in a note", Step(.keep, "")),
    ("Remind me tomorrow", Step(.task, "Remind me", "tomorrow")),
    ("bin the work note", Step(.strike, "work", "work note")),
    ("move the bank call to Friday", Step(.replace, "bank", "bank call", "")),
  ])
  func whatIsDoubtfulChangesNothingAndSaysWhy(request: String, step: Step) async throws {
    let desk = try Desk(["tasks/a.md": "Call the bank", "tasks/b.md": "Call the school", "notes/work.md": "# Work"])
    let reply = try await Stage(desk, model: ScriptedModel(reading: steps(step)), agrees: true).send(request)
    #expect(reply.error != nil, "\(reply.text)")
    #expect(reply.changes.isEmpty, "\(reply.text)")
  }

  @Test(arguments: [
    ("Delete my holiday note", meaning(.deletion), AssistantConsent.Kind.delete),
    ("Don't delete my holiday note", ["meaning": "The user wants something kept or saved"] as JSONValue, .unrequested),
    ("Remove the milk from my holiday note", meaning(.deletion), .unrequested),
  ])
  func onlyAClearRequestAsksForADeletion(request: String, opinion: JSONValue, kind: AssistantConsent.Kind) async throws
  {
    let desk = try Desk(["notes/holiday.md": "# Holiday\n\n- milk\n- hat"])
    let stage = try await Stage(desk, model: ScriptedModel(reading: steps(Step(.delete, "holiday note")), opinion))
    try await stage.send(request)
    #expect(stage.consents == [kind])
  }

  @Test func aNewNoteWithATakenNameIsNoRequestToOverwrite() async throws {
    let desk = try Desk(["notes/wine.md": "# Wine\n\nMy list."])
    let stage = try await Stage(desk, model: ScriptedModel(reading: steps(Step(.note, "Rioja was good", "Wine"))))
    try await stage.send("Create a note called Wine with the text Rioja was good")
    #expect(stage.consents == [.unrequested])
  }

  @Test(arguments: [
    ("Remind me every Monday at 8 to put out the bins", "put out the bins", "every Monday at 8", "then every week"),
    ("Remind me at 8 to feed the cat on weekdays", "feed the cat on weekdays", "at 8", "rings once."),
    ("Remind me to buy stamps", "buy stamps", "", "will not ring."),
    (
      "the MOT is on 20 april. nudge me 3 days earlier", "nudge me 3 days earlier", "20 april", "17 April 2026: The MOT"
    ),
    ("my exam is on jan 15, remind me a week before", "my exam", "a week before", "Friday 8 January 2027"),
    ("my exam is on jan 15, remind me 2 days before", "my exam", "jan 15", "Wednesday 13 January 2027"),
  ])
  func aReminderSaysWhenItWillRing(request: String, text: String, when: String, words: String) async throws {
    let reply = try await Stage(Desk(), model: ScriptedModel(reading: steps(Step(.task, text, when)))).send(request)
    #expect(reply.text.contains(words), "\(reply.text)")
  }

  @Test func aTimeKeepsTheWordThatTheModelLeftOut() async throws {
    let model = ScriptedModel(reading: steps(Step(.remember, "Jo has the key"), Step(.task, "leave", "2 hours")))
    let reply = try await Stage(Desk(), model: model).send("Remember Jo has the key and remind me in 2 hours to leave")
    #expect(reply.text.contains("Reminder set for Wednesday 25 March 2026"), "\(reply.text)")
  }

  @Test(arguments: [("demain à 17h", "tomorrow at 5 pm", true), ("demain à 17h", "tomorrow at 7", false)])
  func aTranslatedTimeMustKeepItsNumbers(words: String, english: String, isSet: Bool) async throws {
    let model = ScriptedModel(reading: steps(Step(.task, "sortir", words)), ["english": .string(english)])
    let reply = try await Stage(Desk(), model: model).send("Rappelle-moi \(words) de sortir")
    #expect(reply.text.contains("Thursday 26 March 2026 at 17:00") == isSet)
    #expect(reply.changes.isEmpty != isSet)
  }

  @Test(arguments: [("friday", "2026-03-27T15:30:00+01:00"), ("5pm", "2026-03-26T17:00:00+01:00")])
  func aMovedReminderKeepsWhatWasNotSaid(when: String, stamp: String) async throws {
    let desk = try Desk(["tasks/paper.md": "---\ndue: 2026-03-26T15:30:00+01:00\n---\nRead the stepback paper"])
    let model = ScriptedModel(reading: steps(Step(.reschedule, "stepback", when)), meaning(.rescheduling))
    try await Stage(desk, model: model).send("actually move the stepback reminder to \(when)")
    #expect(try await desk.paths() == ["tasks/paper.md"])
    #expect(try desk.read("tasks/paper.md").contains("due: " + stamp))
  }

  @Test(arguments: [
    ("this week", ["Late", "Sunday"]), ("next week", ["Monday"]), ("this month", ["Late", "Sunday", "Monday"]),
    ("", ["Late", "Sunday", "Monday", "Someday"]),
  ])
  func tasksAreListedForThePeriodAskedAbout(period: String, listed: [String]) async throws {
    let desk = try Desk([
      "tasks/a.md": "---\ndue: 2026-03-02\n---\nJob Late", "tasks/b.md": "---\ndue: 2026-03-29\n---\nJob Sunday",
      "tasks/c.md": "---\ndue: 2026-03-30\n---\nJob Monday", "tasks/d.md": "Job Someday",
    ])
    let stage = try await Stage(desk, model: ScriptedModel(reading: steps(Step(.listTasks, period))))
    let text = try await stage.send("what do i have due \(period)").text
    #expect(["Late", "Sunday", "Monday", "Someday"].filter { text.contains("Job " + $0) } == listed)
  }

  @Test func anExampleCopiesEachValueFromItsRequest() {
    for example in Example.all {
      for value in example.step.action.fields.map({ example.step[$0] }) where !value.isEmpty {
        #expect(example.request.contains(value))
      }
    }
  }

  @Test(arguments: ["tuning", "held-out"])
  func noMeasuredRequestIsAnExample(half: String) throws {
    let text = try String(
      contentsOf: Checkout.root.appending(path: "Benchmarks/Assistant/\(half).jsonl"), encoding: .utf8)
    let requests = text.lines.compactMap { JSONValue(parsing: $0)?["request"].string?.foldedWords }
    #expect(requests.count >= 50)
    #expect(Set(requests).intersection(Example.all.map(\.request.foldedWords)) == [])
  }
}
