import FolioCore
import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioAssistant

struct GuidedLoopTests {
  @Test func plainRequestsNeedNoLanguageModel() async throws {
    let (desk, model) = (try Desk(), ScriptedModel([]))
    let stage = try await Stage(desk, model: model)
    let reply = try await stage.send(
      "Remember that my car takes 5W-30 and remind me on Friday at nine to book the service.")
    #expect(
      reply.text == "Remembered: My car takes 5W-30\n\nReminder set for Friday 27 March 2026 at 09:00: Book the service"
    )
    #expect(try await stage.send("I've booked the service").text == "Done: Book the service")
    #expect(try await stage.send("Undo that").text == "Undone: Done: Book the service")
    #expect(model.prompts.isEmpty)
  }

  @Test func aRealModelPicksOutTheArguments() async throws {
    let desk = try Desk(["notes/groceries.md": "# Groceries\n\n- tea\n"])
    try await Stage(desk, model: RealModels.languageModel()).send("Add lentils to my groceries list")
    #expect(try desk.read("notes/groceries.md").hasSuffix("- tea\n- lentils\n"))
  }

  @Test func wordsThatAreNotInTheRequestAreNeverWritten() async throws {
    let desk = try Desk()
    let stage = try await Stage(desk, model: ScriptedModel([#"{"text":"the code is 9999","title":"code"}"#]))
    #expect(await failureCode { try await stage.send("Make a note that the code is 7731") } == .failed)
    #expect(try await desk.paths().isEmpty)
  }

  @Test func aRelevantMemoryIsRecalledUntilItIsForgotten() async throws {
    let desk = try Desk(["memory/oil.md": "My car takes 5W-30", "memory/tea.md": "I drink green tea"])
    let model = ScriptedModel(["It takes 5W-30. Change it every 9000 km."])
    let reply = try await Stage(desk, model: model).send("Which oil does my car need?")
    #expect(reply.recalled.map(\.path) == ["memory/oil.md"])
    #expect(model.prompts[0].contains("- My car takes 5W-30"))
    #expect(reply.modelText == "It takes 5W-30.")
    try await Stage(desk, agrees: true).send("Forget that my car takes 5W-30")
    #expect(try await Stage(desk).send("Which oil does my car need?").recalled.isEmpty)
  }

  @Test(arguments: [
    "Mark call the plumber as done", "Tick off the call", "Delete my holiday note", "Remind me yesterday to eat",
    "Remind me on 31 February to eat", "Put that in a note", "Remind me tomorrow",
  ])
  func whatIsDoubtfulChangesNothingAndSaysWhy(request: String) async throws {
    let desk = try Desk(["tasks/a.md": "Call the bank", "tasks/b.md": "Call the school", "notes/work.md": "# Work"])
    let model = ScriptedModel([#"{"task":"me"}"#])
    let reply = try await Stage(desk, model: model, agrees: true).send(request)
    #expect(reply.error != nil, "\(reply.text)")
    #expect(reply.changes.isEmpty, "\(reply.text)")
  }

  @Test(arguments: [
    ("Delete my holiday note", true), ("Forget the wifi password.", true), ("please get rid of the packing list", true),
    ("summarize the stepback paper and save it as a note", false), ("the stepback note", false),
    ("Don't delete my holiday note", false), ("Don't forget that the bins go out", false),
    ("Get me the holiday note", false),
    ("Remind me to delete my old emails", false), ("Tidy up my holiday note", false),
    ("Remove the milk from my holiday note", false),
  ])
  func onlyAClearRequestAsksForADeletion(request: String, isAsked: Bool) async throws {
    let desk = try Desk(["notes/stepback.md": "# Holiday packing, and the wifi password"])
    let file = try await desk.workspace.files().first
    #expect(Loss.deletion.isAsked(by: request, of: file) == isAsked)
  }

  @Test func aNewNoteWithATakenNameIsNoRequestToOverwrite() async throws {
    let desk = try Desk(["notes/wine.md": "# Wine\n\nMy list."])
    let stage = try await Stage(desk, model: ScriptedModel([#"{"text":"Rioja was good","title":"Wine"}"#]))
    try await stage.send("Create a note called Wine with the text Rioja was good")
    #expect(stage.consents == [.unrequested])
  }

  @Test func aReminderSaysWhatItWillNotDo() async throws {
    let stage = try await Stage(Desk())
    #expect(try await stage.send("Remind me every Monday at 8 to put out the bins").text.contains("then every week"))
    #expect(try await stage.send("Remind me at 8 to feed the cat on weekdays").text.hasSuffix("rings once."))
    #expect(try await stage.send("Remind me to buy stamps").text.hasSuffix("will not ring."))
  }

  @Test(arguments: [
    ("Look up the tyre pressures and put them in a note", 2), ("Remind me to wash the car and put it in the garage", 1),
    ("Add salt and pepper to my list", 1), ("My size is 9. Remember that.", 1),
    ("Add a task to pack. Also remind me at 5 to leave", 2),
  ])
  func aRequestIsCutOnlyWhereAnotherStarts(request: String, count: Int) {
    #expect(Clauses.split(request).count == count)
  }

  @Test(arguments: ["tuning", "held-out"])
  func noMeasuredRequestIsAnExample(half: String) throws {
    let text = try String(
      contentsOf: Checkout.root.appending(path: "Benchmarks/Assistant/\(half).jsonl"), encoding: .utf8)
    let requests = text.lines.compactMap { JSONValue(parsing: $0)?["request"].string?.foldedWords }
    #expect(requests.count == 50)
    #expect(Set(requests).isDisjoint(with: Example.all.map(\.text.foldedWords)))
  }
}
