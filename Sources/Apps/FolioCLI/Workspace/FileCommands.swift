import FolioAssistant
import FolioKit
import Foundation

let workspaceCommands: [Command] = [.agent, .notebook, .task, .memory]

private let query: Parameter<[String]> = .arguments("WORDS", "The words to look for.")
private let destination: Parameter<String> = .argument("PATH", "A new name, or a folder such as notes/car/.")
private let replacement: Parameter<String?> = .option("text", "TEXT", "Replace the text. - reads standard input.")
private let addition: Parameter<String?> = .option("append", "TEXT", "Add to the end. - reads standard input.")

/// The subcommands that `note`, `task` and `memory` share.
struct FileCommands: Sendable {
  let folder: WorkspaceFolder

  var name: Parameter<String> {
    .argument(folder.noun.uppercased(), "Its name, path or title, or words of the title that only it has.")
  }

  var show: Command {
    Command("show", "Print a \(folder.noun).", parameters: [name]) { context in
      let file = try await file(context)
      if let due = context.dueText(of: file) { context.console.print(due) }
      context.console.print(Text(file.body.trimmingCharacters(in: .newlines)))
      try context.console.json(file.json.merging(["text": file.body]))
    }
  }

  var search: Command {
    Command("search", "Find by keywords, best first.", parameters: [query, Parameter.unread]) { context in
      // What is held back is counted before the search, or the count would tell what it says.
      let shown = Set(try await context.listed(context.folio.workspace.files(in: folder)).map(\.path))
      let matches = try await context.folio.workspace.search(context[query].joined(separator: " "), in: folder)
        .filter { shown.contains($0.file.path) }
      if matches.isEmpty { context.console.print("Nothing matches.") }
      for match in matches {
        context.console.print("\(Text(match.file.title, .bold).oneLine)  \(Text(match.file.path, .dim))")
        if ![match.file.title, ""].contains(match.excerpt) {
          context.console.paragraph(Text(match.excerpt), indent: 2)
        }
      }
      try context.console.json(["results": matches.map { $0.file.json.merging(["excerpt": $0.excerpt]) }])
    }
  }

  var edit: Command {
    Command(
      "edit", "Change a \(folder.noun)'s text.", details: "With no option it opens in $VISUAL or $EDITOR.",
      parameters: [name, replacement, addition]
    ) { context in
      let (workspace, file) = (context.folio.workspace, try await file(context))
      switch (context[replacement], context[addition]) {
      case (let text?, nil): try context.report(await workspace.save(context.text(text), to: file))
      case (nil, let text?): try context.report(await workspace.append(context.text(text), to: file))
      case (nil, nil): try await context.openInEditor(workspace.url(of: file))
      default: throw context.misuse("Give --text or --append, not both.")
      }
    }
  }

  var move: Command {
    Command("move", "Rename a \(folder.noun), or move it to a folder.", parameters: [name, destination]) { context in
      try context.report(await context.folio.workspace.move(file(context), to: context[destination]))
    }
  }

  func delete(called verb: String = "delete") -> Command {
    Command(verb, "Move a \(folder.noun) to the trash.", parameters: [name]) { context in
      let file = try await file(context)
      try await context.questions.confirm("This moves \(file.path) to the trash.")
      try context.report(await context.folio.workspace.delete(file))
    }
  }

  func file(_ context: Context) async throws -> WorkspaceFile {
    try await context.folio.workspace.files(in: folder).one(matching: context[name], called: folder.noun)
  }
}

extension WorkspaceFile {
  var json: JSONObject {
    let pages: [JSONObject] = sources.map {
      ["library": $0.library, "documentId": $0.document, "document": $0.name, "page": $0.page]
    }
    let common: JSONObject = [
      "path": path, "name": name, "title": title, "created": created, "changed": changed, "sources": pages,
    ]
    return folder == .tasks
      ? common.merging([
        "due": due?.date, "allDay": due.map { !$0.hasTime }, "repeat": due?.recurrence?.description, "done": isDone,
      ]) : common
  }
}

extension WorkspaceChange {
  var json: JSONObject { ["id": id, "date": date, "summary": summary, "path": path, "warning": warning] }
}

extension Context {
  /// Without `--unread`, leaves out what draws on a page past a reading position, and says how much that is.
  func listed<Item: DrawsOnPages>(_ items: [Item]) async throws -> [Item] {
    let shown = self[.unread] ? items : try await folio.workspace.alreadyRead(items)
    if shown.count < items.count {
      let note =
        "Left out: \(items.count - shown.count) drawn from pages past a reading position. Add --unread for all."
      console.note(Text(note, .dim))
    }
    return shown
  }

  func report(_ change: WorkspaceChange, as prefix: String = "") throws {
    console.paragraph(Text(prefix + change.summary))
    if let warning = change.warning { console.note(Text(warning, .warning)) }
    try console.json(change.json)
  }

  /// The argument itself, or for `-` all of standard input.
  func text(_ argument: String) async throws -> String {
    guard argument == "-" else { return argument }
    var lines: [String] = []
    while let line = try await questions.line("") { lines.append(line) }
    return lines.joined(separator: "\n")
  }
}
