import FolioAssistant
import FolioKit

private let notes: FileCommands = FileCommands(folder: .notes)
private let title: Parameter<String> = .argument("TITLE", "The note's title.")
private let text: Parameter<String?> = .optionalArgument("TEXT", "Its text, in Markdown. - reads standard input.")
private let change: Parameter<String?> = .optionalArgument(
  "ID", "An id from `folio note changes`; the last by default.")
private let limit: Parameter<Int?> = .number("limit", in: 1...100_000, "How many; 20 by default.")
private let empty: Parameter<Bool> = .flag("empty", "Delete the trash and the record of changes, for good.")
private let deleted: Parameter<String> = .argument("FILE", "A path or a name from `folio note trash`.")

extension Command {
  static let notebook: Command = Command(
    "note", "Keep notes as Markdown files.",
    details: """
      Notes, tasks and memories are plain files in the workspace folder, and Folio does not encrypt them. \
      `changes`, `undo`, `trash` and `restore` cover all three.
      """,
    parameters: [Parameter.unread],
    subcommands: [
      Command(
        "add", "Make a note.", parameters: [title, text], examples: ["folio note add Shopping \"Eggs and rice\""]
      ) {
        context in
        try context.report(
          await context.folio.workspace.createNote(context[title], body: context.text(context[text] ?? "")))
      },
      Command("list", "List the notes, newest first.", parameters: [Parameter.unread], action: listNotes),
      notes.show, notes.search, notes.edit, notes.move, notes.delete(),
      Command("changes", "List the changes that can be undone.", parameters: [limit, Parameter.unread]) { context in
        let workspace = context.folio.workspace
        let changes = try await context.listed(workspace.changes(limit: context[limit] ?? 20))
        context.console.table(
          ["Id", "When", "Change"],
          changes.map { [Text($0.id), Text(workspace.describe(Due($0.date))), Text($0.summary).oneLine] },
          orSay: "No changes yet.")
        try context.console.json(["changes": changes.map(\.json)])
      },
      Command("undo", "Undo a change, yours or the assistant's.", parameters: [change]) { context in
        try context.report(await context.folio.workspace.undo(context[change]), as: "Undone: ")
      },
      Command("trash", "List the deleted files.", parameters: [empty, Parameter.unread], action: showTrash),
      Command("restore", "Bring a file back from the trash.", parameters: [deleted]) { context in
        let name = context[deleted].lowercased()
        let found = try await context.folio.workspace.trash().first { file in
          let path = "/" + file.path.lowercased()
          return file.id == context[deleted] || path.hasSuffix("/\(name)") || path.hasSuffix("/\(name).md")
        }
        guard let found else {
          throw FolioError(
            .notFound, "“\(context[deleted])” is not in the trash.", next: "`folio note trash` lists it.")
        }
        try context.report(await context.folio.workspace.restore(found))
      },
    ], action: listNotes)
}

@Sendable private func listNotes(_ context: Context) async throws {
  let workspace = context.folio.workspace
  let files = try await context.listed(workspace.files(in: .notes))
  context.console.table(
    ["Title", "Changed", "File"],
    files.map { [Text($0.title).oneLine, Text(workspace.describe(Due($0.changed))), Text($0.path, .dim)] },
    orSay: "No notes yet. `folio note add TITLE TEXT` makes one.")
  try context.console.json(["notes": files.map(\.json)])
}

@Sendable private func showTrash(_ context: Context) async throws {
  let workspace = context.folio.workspace
  if context[empty] {
    let count = try await workspace.trash().count
    try await context.questions.confirm(
      "This deletes \(count.counted("file")) for good. No earlier change can then be undone.")
    try await workspace.emptyTrash()
  }
  let files = try await context.listed(workspace.trash())
  context.console.table(
    ["File", "Deleted"], files.map { [Text($0.path), Text(workspace.describe(Due($0.deleted)))] },
    orSay: "The trash is empty.")
  try context.console.json(["trash": files.map { ["id": $0.id, "path": $0.path, "deleted": $0.deleted] as JSONObject }])
}

extension Console {
  func table(_ header: [String], _ rows: [[Text]], orSay whenEmpty: Text) {
    if rows.isEmpty { print(whenEmpty) } else { table(header, rows) }
  }
}
