import Foundation
import Testing

@testable import FolioAssistant

/// Today is Wednesday 25 March 2026, at 10:00.
struct RecurrenceTests {
  @Test(arguments: [
    ("every Monday at 8", "Monday 30 March 2026 at 08:00, then every week"),
    ("every other Friday", "Friday 27 March 2026, then every 2 weeks"),
    ("each morning", "Thursday 26 March 2026 at 09:00, then every day"),
    ("daily at 7", "Thursday 26 March 2026 at 07:00, then every day"),
    ("every six months", "Friday 25 September 2026, then every 6 months"),
    ("every month on the 3rd", "Friday 3 April 2026, then every month"),
    ("3 May every year", "Sunday 3 May 2026, then every year"),
  ])
  func aRecurrenceIsReadBackInFull(words: String, meaning: String) throws {
    let workspace = try Desk().workspace
    #expect(workspace.describe(try workspace.due(from: words)) == meaning)
  }

  @Test(arguments: ["every 0 days", "every 500 km", "every 8 hours", "every 1,000 days"])
  func whatCannotRepeatIsRefused(words: String) async {
    #expect(await failureCode { try Desk().workspace.due(from: words) } == .usage)
  }

  @Test func anAdjectiveIsNoRecurrence() throws {
    #expect(
      try DatePhrase.find(in: "send the weekly report on Friday", clock: Desk().workspace.clock)?.text == "on Friday")
  }

  @Test func completingMovesOnAndAShortMonthMovesOnlyItself() async throws {
    let desk = try Desk(["tasks/rent.md": "---\ndue: 2026-01-31\nrepeat: monthly\n---\nRent"])
    var dues: [String] = []
    for _ in 1...3 {
      try await desk.workspace.setDone(true, for: desk.workspace.file(at: "tasks/rent"))
      dues += try await desk.workspace.files().compactMap(\.due).map(desk.workspace.clock.stamp)
    }
    #expect(dues == ["2026-03-31", "2026-04-30", "2026-05-31"])
  }

  @Test func oneThatWasNotTickedOffRingsAgainAtItsHourAfterAClockChange() async throws {
    let desk = try Desk(["tasks/bins.md": "---\ndue: 2026-03-02 08:00\nrepeat: every week\n---\nBins"])
    let rings = try await desk.workspace.reminders().map { desk.workspace.clock.stamp(Due($0.date)) }
    #expect(rings == ["2026-03-30T08:00:00+02:00"])
  }

  @Test func aNewDateKeepsTheRecurrence() async throws {
    let workspace = try Desk().workspace
    try await workspace.createTask("Mow", due: workspace.due(from: "every 2 weeks"))
    try await workspace.setDue(workspace.due(from: "Friday"), for: workspace.file(at: "tasks/mow"))
    #expect(try await workspace.file(at: "tasks/mow").due?.recurrence == Recurrence(2, .week))
  }
}
