import FolioAssistant
import FolioKit

private let tasks: FileCommands = FileCommands(folder: .tasks)
private let title: Parameter<[String]> = .arguments("TITLE", "What to do.")
private let due: Parameter<String?> = .option(
  "due", "WHEN", "Such as “tomorrow at 5”, “every other Friday” or 2027-03-01.")
private let when: Parameter<[String]> = .arguments("WHEN", "Such as “tomorrow at 5”, “every 6 months”, or “never”.")
private let all: Parameter<Bool> = .flag("all", "Done tasks too.")
private let events: Parameter<Bool> = .flag("events", "As events, for calendars that have no to-dos.")

extension Command {
  static let task: Command = Command(
    "task", "Keep tasks and reminders as Markdown files.",
    details: "A task with a due date is a reminder. The app rings for it; the terminal only lists what is due.",
    parameters: [all, Parameter.unread],
    subcommands: [
      Command(
        "add", "Make a task.", parameters: [title, due],
        examples: ["folio task add \"Book the service\" --due \"Friday at nine\""]
      ) { context in
        let workspace = context.folio.workspace
        let date = try context[due].map(workspace.due(from:))
        try context.report(await workspace.createTask(context[title].joined(separator: " "), due: date))
      },
      .taskFrom,
      Command("list", "List the open tasks, soonest first.", parameters: [all, Parameter.unread], action: listTasks),
      Command("due", "List what is overdue or due today.", parameters: [Parameter.unread]) { context in
        try await context.list(context.folio.workspace.dueTasks(), orSay: "Nothing is due.")
      },
      tasks.show, tasks.search, tasks.edit,
      setDone(true, "complete", "Mark a task as done. One that repeats moves on to its next time."),
      setDone(false, "reopen", "Mark a task as not done."),
      Command("schedule", "Change when a task is due.", parameters: [tasks.name, when]) { context in
        let (workspace, words) = (context.folio.workspace, context[when].joined(separator: " "))
        let date = words == "never" ? nil : try workspace.due(from: words)
        try context.report(await workspace.setDue(date, for: tasks.file(context)))
      },
      tasks.move, tasks.delete(),
      Command("export", "Print the tasks as iCalendar.", parameters: [events, Parameter.unread]) { context in
        let chosen = try await context.listed(context.folio.workspace.files(in: .tasks))
        let calendar = context.folio.workspace.iCalendar(of: chosen, asEvents: context[events])
        // The format needs its carriage returns, which `Text` would take out. It escapes other control characters.
        if !context.console.wantsJSON { try context.console.streams.output.write(calendar) }
        try context.console.json(["icalendar": calendar])
      },
    ], action: listTasks)

  private static func setDone(_ isDone: Bool, _ name: String, _ summary: String) -> Command {
    Command(name, summary, parameters: [tasks.name]) { context in
      let workspace = context.folio.workspace
      let task = try await workspace.files(in: .tasks).filter { $0.isDone != isDone }
        .one(matching: context[tasks.name], called: isDone ? "open task" : "done task")
      try context.report(await workspace.setDone(isDone, for: task))
    }
  }
}

@Sendable private func listTasks(_ context: Context) async throws {
  let files = try await context.folio.workspace.files(in: .tasks).filter { context[all] || !$0.isDone }
  try await context.list(files, orSay: "No open tasks. `folio task add TITLE` makes one.")
}

extension Context {
  func dueText(of task: WorkspaceFile) -> Text? {
    if task.isDone { return Text("done", .success) }
    if let written = task.unreadableDue { return Text("“\(written)” is not a date", .failure).oneLine }
    guard let date = task.due.map(folio.workspace.describe) else { return nil }
    if let written = task.unreadableRecurrence {
      return Text("\(date), once: “\(written)” is not an interval", .failure).oneLine
    }
    return folio.workspace.isOverdue(task) ? Text("\(date), overdue", .warning) : Text(date)
  }

  fileprivate func list(_ files: [WorkspaceFile], orSay whenEmpty: Text) async throws {
    let tasks = try await listed(files)
    console.table(
      ["Task", "Due", "File"], tasks.map { [Text($0.title).oneLine, dueText(of: $0) ?? "", Text($0.path, .dim)] },
      orSay: whenEmpty)
    try console.json(["tasks": tasks.map(\.json)])
  }
}
