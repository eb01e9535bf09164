import FolioCore
import FolioText
import FolioValues
import Foundation

/// A reminder that a document calls for. It is no task until the person accepts it.
package struct ProposedReminder: Sendable, Hashable {
  package let title: String
  package let due: Due
  /// The line that calls for it comes last, after any heading that says when.
  package let quotations: [Quotation]
  /// What Folio had to assume.
  package var caveat: String?
}

/// The reminders that the pages of a document call for, and the lines of a schedule that can be none.
package struct Schedule: Sendable {
  package struct Omitted: Sendable {
    package let quotation: Quotation
    package let reason: String
  }

  /// More than anyone would look through.
  private static let mostReminders: Int = 300

  package var reminders: [ProposedReminder] = []
  package var omitted: [Omitted] = []
  /// How many dates lie in the past.
  package var passed: Int = 0

  fileprivate func checkSize() throws {
    guard reminders.count > Self.mostReminders else { return }
    throw FolioError(
      .tooLarge, "Those pages call for more than \(Self.mostReminders) reminders.", next: "Choose fewer pages.")
  }
}

/// What is in scope of one page.
package struct PageExcerpt: Sendable {
  let page: Page
  let place: Place
  let library: String
  let range: Range<Int>

  package init(_ page: Page, at place: Place, library: String, range: Range<Int>) {
    (self.page, self.place, self.library) = (page, place, library)
    self.range = range.clamped(to: 0..<page.text.utf8.count)
  }

  func quotation(_ range: Range<Int>) -> Quotation { Quotation(page.text[bytes: range], at: place, library: library) }
}

extension Workspace {
  /// Reads tables and lists, or where these have nothing, sentences. Intervals count from `start`, or else from today.
  /// It writes nothing, and leaves out what is a task already.
  package func schedule(in pages: [PageExcerpt], from start: Due? = nil) async throws -> Schedule {
    let tasks = try await files(in: .tasks)
    return try await offload { [clock] stop in
      var reader = ScheduleReader(
        clock: clock, start: start ?? Due(clock.calendar.startOfDay(for: clock.now()), hasTime: false))
      for page in pages {
        try stop.check()
        reader.readStructure(of: page)
        try reader.schedule.checkSize()
      }
      let hasStructure = !reader.schedule.reminders.isEmpty
      for page in pages where !hasStructure {
        try stop.check()
        reader.readSentences(of: page)
        try reader.schedule.checkSize()
      }
      var (schedule, seen) = (reader.schedule, Set<[AnyHashable]>())
      schedule.reminders = reader.schedule.reminders.filter { reminder in
        guard seen.insert([reminder.title, reminder.due]).inserted, let quotation = reminder.quotations.last else {
          return false
        }
        let isTask = tasks.contains { task in
          task.title == reminder.title && task.sources.contains { $0.document == quotation.source.document }
            && (reminder.due.recurrence == nil
              ? task.due == reminder.due : task.due?.recurrence == reminder.due.recurrence)
        }
        if isTask { schedule.omitted.append(Schedule.Omitted(quotation: quotation, reason: "It is a task already.")) }
        return !isTask
      }
      return schedule
    }
  }

  /// Makes the tasks, as one change.
  package func accept(_ reminders: [ProposedReminder]) async throws -> WorkspaceChange {
    try await change { try $0.tasks(for: reminders) }
  }
}

extension Drafts {
  func tasks(for reminders: [ProposedReminder]) throws -> Proposal {
    var edits: [Proposal.Edit] = []
    for reminder in reminders {
      var drafts = self
      drafts.sources = reminder.quotations.map(\.source)
      drafts.claimed = edits.map(\.path)
      let details = (reminder.quotations.map(\.markdown) + [reminder.caveat].compactMap(\.self)).joined(
        separator: "\n\n")
      edits += try drafts.task(reminder.title, due: reminder.due, details: details).edits
    }
    guard let document = reminders.first?.quotations.first?.place.document else {
      throw FolioError(.usage, "No reminder was chosen.", next: "Choose at least one.")
    }
    return Proposal(summary: "Added \(reminders.count.counted("reminder")) from \(document.oneLine).", edits: edits)
  }
}
