import FolioInference
import FolioText
import FolioValues

struct ReadFile: Tool {
  let name: String = "read_file"
  let purpose: String = "Read a note, task or memory."
  let parameters: [JSONSchema.Property] = [.init("path", .string)]
  let status: String = "Reading a file"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    let file = try await context.file(named: arguments["path"])
    return ToolOutcome(summary: "\(file.path):", detail: file.body.trimmed, file: file, sources: file.sources)
  }
}

struct ListFiles: Tool {
  private static let longest: Int = 50

  let name: String = "list_files"
  let purpose: String = "List the notes, the open tasks and reminders, or the memories."
  let parameters: [JSONSchema.Property] = [
    .init("folder", .choice(["notes", "tasks", "memory"]), required: false),
    .init("due", .string, description: "Only tasks due then, such as: today, this week", required: false),
  ]
  let status: String = "Listing files"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    let folder = WorkspaceFolder.named(arguments["folder"].filter { $0 != "/" })
    guard arguments["folder"].isEmpty || folder != nil && folder != .chats else {
      throw FolioError(.badCall, "There is no such folder.", next: "Use notes, tasks or memory.")
    }
    let (clock, due) = (context.workspace.clock, arguments["due"].oneLine.nonEmpty)
    let period = try due.map(clock.period)
    let all = try await context.files().filter { file in
      (folder ?? file.folder) == file.folder && !file.isDone
        && period.map { file.isDue(in: $0, clock.calendar) } != false
    }
    let shown = all.prefix(Self.longest)
    let count =
      all.count.counted(
        folder == .tasks ? "open task" : folder?.noun ?? "file", plural: folder == .memory ? "memories" : nil)
      + (due.map { $0.contains("overdue") ? " overdue" : " due \($0)" } ?? "")
    return ToolOutcome(
      summary: all.isEmpty
        ? "No\(count.dropFirst())." : count + (all.count > shown.count ? "; the first \(shown.count):" : ":"),
      detail: shown.map { "- \(context.describe($0, saying: $0.title))" }.joined(separator: "\n").nonEmpty,
      sources: shown.flatMap(\.sources))
  }
}

struct SearchFiles: Tool {
  let name: String = "search_files"
  let purpose: String = "Search the user's notes, tasks and memories."
  let parameters: [JSONSchema.Property] = [.init("query", .string)]
  let status: String = "Searching your files"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    let query = arguments["query"].oneLine
    let matches = Array(try await context.search.find(query, in: context.files()).prefix(5))
    guard !matches.isEmpty else { return ToolOutcome(summary: "Nothing in your files matches “\(query)”.") }
    return context.outcome("Found in \(matches.count.counted("file")):", of: matches)
  }
}

struct SearchDocuments: Tool {
  let name: String = "search_documents"
  let purpose: String = "Look something up in the user's books, manuals and papers."
  let parameters: [JSONSchema.Property] = [.init("query", .string)]
  let status: String = "Searching your documents"

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome {
    guard let documents = context.documents else {
      throw FolioError(.notFound, "There are no documents to search.", next: "Add one first.")
    }
    let (quotations, isSure) = try await documents.lookUp(arguments["query"])
    guard !quotations.isEmpty else {
      return ToolOutcome(summary: "The pages in scope do not answer “\(arguments["query"].oneLine)”.")
    }
    return Self.outcome(of: quotations, isSure: isSure)
  }

  static func outcome(of quotations: [Quotation], isSure: Bool) -> ToolOutcome {
    ToolOutcome(
      summary: isSure ? "In your documents:" : "The closest in your documents; check the page:",
      detail: quotations.map(\.markdown).joined(separator: "\n\n"), sources: quotations.map(\.source),
      quotations: quotations)
  }
}

extension ToolContext {
  func outcome(_ summary: String, of matches: [WorkspaceMatch]) -> ToolOutcome {
    let lines = matches.map { "- " + describe($0.file, saying: $0.excerpt.nonEmpty ?? $0.file.title) }
    return ToolOutcome(
      summary: summary, detail: lines.joined(separator: "\n"), file: matches.count == 1 ? matches.first?.file : nil,
      sources: matches.flatMap(\.file.sources))
  }

  func describe(_ file: WorkspaceFile, saying text: String) -> String {
    "\(fact(text, of: file)) (\(file.path)\(file.body.contains(String.modelLabel) ? ", which holds a model's unchecked words" : ""))"
  }

  /// The text on one line, with a task's state.
  func fact(_ text: String, of file: WorkspaceFile) -> String {
    let due = file.due.map { ", \(workspace.isOverdue(file) ? "overdue since" : "due") \(workspace.describe($0))" }
    let lines = text.lines.map { $0.trimmingPrefix("- ").trimmingPrefix("> ") }
    return lines.joined(separator: "; ").shortened(to: 400) + (file.isDone ? ", done" : due ?? "")
  }
}
