import FolioInference
import FolioText
import FolioValues

struct CreateTask: Tool {
  let name: String = "create_task"
  let purpose: String = "Add something to do."
  let parameters: [JSONSchema.Property] = [
    .init("title", .string), .init("due", .string, description: "In the user's words", required: false),
  ]
  let status: String = "Adding a task"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    guard arguments["due"].trimmed.isEmpty else { return try context.task(arguments["title"], at: arguments["due"]) }
    return ToolOutcome(
      try context.drafts.task(arguments["title"], due: nil),
      adding: context.ringing(nil))
  }
}

struct SetReminder: Tool {
  let name: String = "set_reminder"
  let purpose: String = "Remind the user of something at a time."
  let parameters: [JSONSchema.Property] = [
    .init("title", .string),
    .init("when", .string, description: "In the user's words, such as: tomorrow at 5, every Monday"),
  ]
  let status: String = "Setting a reminder"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    try context.task(arguments["title"], at: arguments["when"])
  }
}

struct CompleteTask: Tool {
  let name: String = "complete_task"
  let purpose: String = "Mark a task as done."
  let parameters: [JSONSchema.Property] = [.init("path", .string, description: "The task's path or title")]
  let status: String = "Completing a task"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    let task = try await context.openTask(named: arguments["path"])
    var outcome = ToolOutcome(try context.drafts.setDone(true, for: task), to: task)
    (outcome.alteration, outcome.plan) = (.completion, "This marks “\(task.title.shortened(to: 80))” as done.")
    return outcome
  }
}

struct RescheduleTask: Tool {
  let name: String = "reschedule_task"
  let purpose: String = "Give an existing task or reminder another time."
  let parameters: [JSONSchema.Property] = [
    .init("path", .string, description: "The task's path or title"),
    .init("when", .string, description: "In the user's words"),
  ]
  let status: String = "Moving a task"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    let (task, clock) = (try await context.openTask(named: arguments["path"]), context.workspace.clock)
    let due = try context.comingDue(
      task.due.map { try clock.due(from: arguments["when"], inPlaceOf: $0) }
        ?? clock.due(from: arguments["when"]))
    var outcome = ToolOutcome(try context.drafts.setDue(due, for: task), to: task)
    outcome.alteration = .rescheduling
    outcome.plan = "This moves “\(task.title.shortened(to: 80))” to \(clock.describe(due))."
    return outcome
  }
}

extension ToolContext {
  var asksForReminder: Bool { request.foldedWords.contains { $0.hasPrefix("remind") } }

  fileprivate func openTask(named name: String) async throws -> WorkspaceFile {
    try await files(in: [.tasks]).filter { !$0.isDone }.one(matching: name, called: "open task")
  }

  fileprivate func comingDue(_ due: Due) throws -> Due {
    guard workspace.clock.hasPassed(due) else { return due }
    throw FolioError(.usage, "\(workspace.clock.describe(due)) has passed.", next: "Give a time that is still ahead.")
  }

  /// What becomes of a reminder that was asked for without a time of day.
  fileprivate func ringing(_ due: Due?) -> String? {
    guard due?.hasTime != true, asksForReminder else { return nil }
    let rings = due.map { workspace.clock.ringing($0) > workspace.clock.now() } ?? false
    return rings ? "It rings at \(WallClock.morning) in the morning." : "It has no time, so it will not ring."
  }

  fileprivate func task(_ title: String, at words: String) throws -> ToolOutcome {
    let due = try comingDue(workspace.clock.due(from: words))
    let lacksRecurrence = due.recurrence == nil && DatePhrase.repeats(request)
    let remark = lacksRecurrence ? "I cannot repeat it in that way: this one rings once." : ringing(due)
    return ToolOutcome(try drafts.task(title, due: due), adding: remark)
  }
}
