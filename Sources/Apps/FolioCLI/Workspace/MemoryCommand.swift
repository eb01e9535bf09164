import FolioAssistant
import FolioKit

private let memories: FileCommands = FileCommands(folder: .memory)
private let fact: Parameter<[String]> = .arguments("FACT", "What to remember.")

extension Command {
  static let memory: Command = Command(
    "memory", "See, correct and forget what the assistant remembers.",
    details: "A forgotten memory stays in the trash until `folio note trash --empty`.",
    parameters: [Parameter.unread],
    subcommands: [
      Command("add", "Remember a fact.", parameters: [fact], examples: ["folio memory add \"My car takes 5W-30\""]) {
        context in
        try context.report(await context.folio.workspace.remember(context[fact].joined(separator: " ")))
      },
      Command("list", "List the memories, newest first.", parameters: [Parameter.unread], action: listMemories),
      memories.show, memories.search, memories.edit, memories.delete(called: "forget"),
    ], action: listMemories)
}

@Sendable private func listMemories(_ context: Context) async throws {
  let files = try await context.listed(context.folio.workspace.files(in: .memory))
  context.console.table(
    ["Memory", "File"], files.map { [Text($0.title).oneLine, Text($0.path, .dim)] }, orSay: "Nothing is remembered yet."
  )
  try context.console.json(["memories": files.map { $0.json.merging(["text": $0.body]) }])
}
