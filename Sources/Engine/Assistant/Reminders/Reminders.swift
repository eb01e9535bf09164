import Foundation

/// An open task that will ring.
public struct Reminder: Sendable, Hashable, Identifiable {
  /// The task's path.
  public let id: String
  /// What to do. Nil while the task draws on a page past a reading position: it rings, and does not say why.
  public let title: String?
  /// When it rings. A task that is due on a day, at no time, rings at nine.
  public let date: Date
}

/// Turns reminders into notifications.
public protocol ReminderScheduler: Sendable {
  /// Makes these, soonest first, the only pending ones. It gets the whole list, so edits made elsewhere need no care.
  func replaceAll(with reminders: [Reminder]) async throws
}

extension Workspace {
  /// The reminders that are still ahead, soonest first.
  package func reminders() async throws -> [Reminder] {
    let open = try await files(in: .tasks).filter { !$0.isDone && $0.due != nil }
    let named = Set(try await alreadyRead(open).map(\.path))
    return open.compactMap { task -> Reminder? in
      guard var date = task.due.map(clock.ringing) else { return nil }
      // One that repeats rings again though its last time was not ticked off.
      let sinceRinging = date.timeIntervalSince(task.due?.date ?? date)
      if date <= clock.now(), let next = task.occurrence(after: clock.now() - sinceRinging, in: clock.calendar) {
        date = clock.ringing(next.due)
      }
      return Reminder(id: task.path, title: named.contains(task.path) ? task.title : nil, date: date)
    }.filter { $0.date > clock.now() }.sorted { $0.date < $1.date }
  }

  /// The open tasks that are overdue or due today.
  package func dueTasks() async throws -> [WorkspaceFile] {
    let tomorrow = clock.calendar.startOfDay(for: clock.calendar.adding(1, .day, to: clock.now()))
    return try await files(in: .tasks).filter { !$0.isDone && $0.due.map { $0.date < tomorrow } == true }
  }

  /// Whether an open task's time has passed.
  package func isOverdue(_ task: WorkspaceFile) -> Bool { !task.isDone && task.due.map(clock.hasPassed) == true }

  /// Sets who is told of the reminders after each change.
  package func setScheduler(_ scheduler: (any ReminderScheduler)?) { self.scheduler.withLock { $0 = scheduler } }

  /// Tells the scheduler now. Call it when the app comes to the front, as files may have been edited elsewhere.
  package func syncReminders() async throws {
    try await scheduler.withLock { $0 }?.replaceAll(with: reminders())
  }

  /// Tasks as iCalendar to-dos, or with `asEvents` the open ones that have a date, for calendars without to-dos.
  package func iCalendar(of tasks: [WorkspaceFile], asEvents: Bool = false) -> String {
    ICalendar(clock: clock).text(for: tasks, asEvents: asEvents)
  }
}
