extension Command {
  static let root: Command = Command(
    "folio", "Answers from your own books, manuals and papers, on your own device, with the page that proves it.",
    examples: ["folio add manual.pdf", "folio ask \"What pressure should the rear tyre have?\""],
    subcommands: [
      listed(under: "Asking", [.ask, .search, .check, .summarize, .characters, .suggest, .cards, .history, .mcp]),
      listed(under: "Reading", [.show, .outline, .position, .highlight]),
      listed(
        under: "Documents", [.add, .list, .edit, .export, .remove, .refresh, .link, .resume, .pause, .cancel, .library]),
      listed(under: "Assistant", workspaceCommands + [.chat, .chats]),
      listed(under: "Models", [.model, .profile, .provider]),
      listed(under: "Upkeep", [.config, .sync, .key, .doctor, .erase, .completions, .reference]),
    ].flatMap { $0 })

  private static func listed(under heading: String, _ commands: [Command]) -> [Command] {
    commands.map { command in
      var listed = command
      listed.heading = heading
      return listed
    }
  }
}
