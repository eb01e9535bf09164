/// A command, or a group of them. The parser, help, completions and the manual all come from this one description.
struct Command: Sendable {
  typealias Action = @Sendable (Context) async throws -> Void

  let name: String
  /// One line for the list of commands.
  let summary: String
  /// Paragraphs for the command's own help.
  let details: String
  let parameters: [any AnyParameter]
  /// Whole command lines, starting with `folio`. A test checks that each one parses.
  let examples: [String]
  let subcommands: [Command]
  /// Runs when no subcommand is named. A group without one shows its help.
  let action: Action?
  /// What its parent's help lists it under.
  var heading: String = "Commands"

  init(
    _ name: String, _ summary: String, details: String = "", parameters: [any AnyParameter] = [],
    examples: [String] = [], subcommands: [Command] = [], action: Action? = nil
  ) {
    self.name = name
    self.summary = summary
    self.details = details
    self.parameters = parameters
    self.examples = examples
    self.subcommands = subcommands
    self.action = action
  }

  var arguments: [any AnyParameter] { parameters.filter { $0.syntax.kind == .argument } }
  var options: [any AnyParameter] { parameters.filter { $0.syntax.kind != .argument } }

  /// This command and all below it.
  var family: [Command] { [self] + subcommands.flatMap(\.family) }
}
