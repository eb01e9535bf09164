import FolioCore
import FolioKit
import Foundation
import Testing

@testable import FolioAssistant

struct ReminderTests {
  private final class Notifications: ReminderScheduler {
    let titles: Locked<[String]> = Locked([])
    func replaceAll(with reminders: [Reminder]) { titles.withLock { $0 = reminders.compactMap(\.title) } }
  }

  private struct Forbidden: ReminderScheduler {
    func replaceAll(with reminders: [Reminder]) throws {
      throw FolioError(.failed, "They are off.", next: "Allow them.")
    }
  }

  @Test func theSchedulerFollowsEveryChange() async throws {
    let (desk, notifications) = (try Desk(["tasks/old.md": "---\ndue: 2020-01-01\n---\nOld"]), Notifications())
    let workspace = desk.workspace
    workspace.setScheduler(notifications)
    try await workspace.createTask("Later", due: workspace.due(from: "Friday"))
    try await workspace.createTask("Soon", due: workspace.due(from: "in an hour"))
    #expect(notifications.titles.withLock { $0 } == ["Soon", "Later"])
    #expect(try await workspace.dueTasks().map(\.title) == ["Old", "Soon"])
    try await workspace.setDone(true, for: workspace.file(at: "tasks/soon"))
    #expect(notifications.titles.withLock { $0 } == ["Later"])
    try await workspace.undo()
    #expect(notifications.titles.withLock { $0 } == ["Soon", "Later"])
  }

  @Test func aSchedulerThatFailsIsReportedAndLosesNoTask() async throws {
    let desk = try Desk()
    desk.workspace.setScheduler(Forbidden())
    #expect(try await desk.workspace.createTask("Mow").warning?.contains("They are off.") == true)
    #expect(try await desk.paths() == ["tasks/mow.md"])
  }

  @Test func calendarLinesAreEscapedAndFolded() async throws {
    let desk = try Desk([
      "tasks/a.md": "---\ndue: 2026-03-30 09:00\n---\nA; b, \(String(repeating: "é", count: 90))\nEND:VTODO"
    ])
    let lines = try await desk.workspace.iCalendar(of: desk.workspace.files()).components(separatedBy: "\r\n")
    #expect(lines.allSatisfy { $0.utf8.count <= 75 })
    #expect(lines.count { $0 == "END:VTODO" } == 1)
    #expect(lines.contains("DUE:20260330T070000Z"))
    #expect(lines.contains { $0.hasPrefix("SUMMARY:A\\; b\\, é") })
  }
}
