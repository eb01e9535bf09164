import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioAssistant

/// Today is Wednesday 25 March 2026.
struct ScheduleTests {
  private let desk: Desk

  init() throws { desk = try Desk() }

  private func library(with url: URL, readTo page: String? = nil) async throws -> (LibraryInScope, id: String) {
    let library = try await RealModels.open(desk.scratch["home"]).activeLibrary()
    let document = try await library.add(url, options: AddOptions(isQuick: true))
    try await library.setPosition(page.map(ReadingMark.page), in: document)
    return (LibraryInScope(library: library, scope: Scope()), document.id)
  }

  private func schedule(of url: URL, readTo page: String? = nil, start: String? = nil) async throws -> Schedule {
    let (documents, id) = try await library(with: url, readTo: page)
    return try await desk.workspace.schedule(
      in: documents.pages(of: id, section: nil), from: start.map(desk.workspace.due(from:)))
  }

  private func lines(_ schedule: Schedule) -> [String] {
    schedule.reminders.map {
      "\($0.title); \(desk.workspace.clock.stamp($0.due)); \($0.due.recurrence?.description ?? "once")"
    }
  }

  @Test func theManualsScheduleGivesItsIntervalsOfTimeAndNamesTheRest() async throws {
    let schedule = try await schedule(of: Checkout.exampleManual, start: "2025-01-31")
    #expect(
      lines(schedule) == [
        "Check the tyre pressures; 2026-03-27; every 2 weeks",
        "Grease the joints of the steering rod and check them for play; 2027-01-31; every 12 months",
        "Change the gear hub oil; 2027-01-31; every 12 months", "Replace the brake fluid; 2027-01-31; every 24 months",
      ])
    #expect(schedule.omitted.count == 3)
    #expect(try await desk.paths().isEmpty)
  }

  @Test(arguments: [
    (
      "|Item|Interval (months)|\n|-|-|\n|Filter|6|\n|Anode|2-3 years|",
      ["Filter; 2026-09-25; every 6 months", "Anode; 2028-03-25; every 2 years"]
    ),
    (
      "|Task|Daily|Monthly|Every 5,000 km/2 years|\n|-|-|-|-|\n|Drain|x|||\n|Belt||Inspect|Replace|",
      [
        "Drain; 2026-03-26; every day", "Belt: Inspect; 2026-04-25; every month",
        "Belt: Replace; 2028-03-25; every 2 years",
      ]
    ),
    (
      "|km x 1000|10|20|30|40|\n|-|-|-|-|-|\n|Months|6|12|18|24|\n|Engine oil|R|R|R|R|\n|Plugs|-|I|-|I|\n|Bolts|T|-|-|-|",
      [
        "Engine oil (R); 2026-09-25; every 6 months", "Plugs (I); 2027-03-25; every 12 months",
        "Bolts (T); 2026-09-25; once",
      ]
    ),
    (
      "## Monthly care\n\n- Clean the lens\n- Oil the rail every 500 km\n\n## Parts\n\n- One lens",
      ["Clean the lens; 2026-04-25; every month"]
    ),
    (
      "- 3 May 2026: Essay due\n- Exam on June 9, 2026 at 2pm\n- 4–6 July 2026 – Field trip\n- Founded 1 April 1998\n- Part 3 may be cut by 3/16 inch\n- 3/4/2027: Unclear\n- Call on Friday",
      ["Essay due; 2026-05-03; once", "Exam; 2026-06-09T14:00:00+02:00; once", "Field trip; 2026-07-04; once"]
    ),
    (
      "|Months|6|12|18|24|\n|-|-|-|-|-|\n|1|Change coolant|# 60K / 36M|● ●|\n|2|Wash|Every service|● ● ●|\n|3|Wax|●|",
      ["Change coolant; 2029-03-25; every 36 months"]
    ),
    ("|Item|Last done|Next due|\n|-|-|-|\n|Boiler|2025-11-02|2026-11-02|", ["Boiler; 2026-11-02; once"]),
    ("|Part|Warranty|\n|-|-|\n|Frame|24 months|\n\n|Sales|12 months|24 months|\n|-|-|-|\n|Bikes|4|9|", []),
    (
      "The house was let on 3 May. The deposit is due on 1 May 2026.",
      ["The deposit is due on 1 May 2026; 2026-05-01; once"]
    ),
  ])
  func eachLayoutIsRead(markdown: String, expected: [String]) async throws {
    #expect(lines(try await schedule(of: desk.scratch.write(markdown, to: "a.md"))) == expected)
  }

  @Test func nothingComesFromUnreadPages() async throws {
    let url = try desk.scratch.write("The wedding is on 1 May 2026.\u{C}The funeral is on 2 May 2026.", to: "a.txt")
    #expect(try await schedule(of: url, readTo: "1").reminders.map(\.title) == ["The wedding is on 1 May 2026"])
  }

  @Test func acceptedRemindersCiteTheirPageAndAreNotProposedAgain() async throws {
    let url = try desk.scratch.write("- Rent, 1 May 2026\n- Rent, 1 June 2026\n- Sweep weekly", to: "a.md")
    _ = try await desk.workspace.accept(Array(schedule(of: url).reminders.prefix(2)))
    #expect(try await desk.paths() == ["tasks/rent-2.md", "tasks/rent.md"])
    #expect(try desk.read("tasks/rent.md").contains("Rent, 1 May 2026\n> — a.md"))
    #expect(try await schedule(of: url).reminders.map(\.title) == ["Sweep"])
    try await desk.workspace.undo()
    #expect(try await desk.paths().isEmpty)
  }

  @Test(arguments: [
    ("Make reminders from the Kestrel's service schedule", true, 4),
    ("Turn the schedule in the manual into tasks", false, 0),
    ("Remind me to change the hub oil as often as the manual says", true, 1),
  ])
  func theAssistantAsksFirst(request: String, agrees: Bool, count: Int) async throws {
    let model = ScriptedModel(reading: steps(Step(.schedule, count == 1 ? "change the hub oil" : "")))
    let stage = try await Stage(desk, model: model, agrees: agrees, documents: library(with: Checkout.exampleManual).0)
    try await stage.send(request)
    #expect(stage.consents == [.proposal])
    #expect(try await desk.paths().count == count)
    #expect(model.prompts.isEmpty)
  }
}
