import FolioKit

extension Command {
  static let mcp: Command = Command(
    "mcp", "Serve the library to an editor or assistant, by the Model Context Protocol.",
    details: """
      The client starts this command, and speaks to it on standard input and output. It can only read, up to each \
      reading position and within --library, --in and --tag. What it reads goes to the client's model.
      """,
    parameters: [Parameter.chosenDocuments, Parameter.chosenTags], examples: ["folio mcp --tag topic=bikes"]
  ) { context in
    let library = try await context.library()
    let scope = MCPScope(library: library, scope: try await context.scope(in: library))
    if context.console.streams.isInteractive {
      context.console.note(Text("Waiting for an MCP client's messages. Ctrl-D ends.", .dim))
    }
    try await MCPServer(tools: MCPTool.all, scope: scope, console: context.console).serve {
      try await context.questions.line("")
    }
  }
}
