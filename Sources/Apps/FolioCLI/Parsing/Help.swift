extension Command {
  /// Each way to call it, such as `folio add PATH… [--quick]`, in the parts that belong on one line.
  func usages(path: [String]) -> [[String]] {
    (action == nil ? [] : [path + (arguments + options).map(\.syntax.usage)])
      + (subcommands.isEmpty ? [] : [path + ["COMMAND …"]])
  }

  func help(path: [String], width: Int) -> Text {
    var sections: [Text] = [Text(summary).wrapped(to: width)]
    sections.append(Self.section("Usage", usages(path: path).map { Self.wrap($0, to: width) }))
    if !details.isEmpty { sections.append(Text(details).wrapped(to: width)) }
    var lists: [(title: String, entries: [(String, String)])] = []
    for command in subcommands {
      if lists.last?.title != command.heading { lists.append((command.heading, [])) }
      lists[lists.count - 1].entries.append((command.name, command.summary))
    }
    let commandColumn = (subcommands.map(\.name.count).max() ?? 0) + 4
    sections += lists.map { Self.list($0.title, $0.entries, column: commandColumn, width: width) }
    for (title, parameters) in [
      ("Arguments", arguments), ("Options", options), ("Options of every command", globalParameters),
    ] where !parameters.isEmpty {
      let entries = parameters.map { ($0.syntax.spellings, $0.syntax.help) }
      sections.append(Self.list(title, entries, column: (entries.map(\.0.count).max() ?? 0) + 4, width: width))
    }
    if !examples.isEmpty { sections.append(Self.section("Examples", examples.map { "  \($0)" })) }
    if !subcommands.isEmpty { sections.append("`\(path.joined(separator: " ")) COMMAND --help` says more.") }
    return sections.joined(separator: "\n\n")
  }

  private static func wrap(_ parts: [String], to width: Int) -> Text {
    var lines = [" "]
    for part in parts {
      if (lines.last?.count ?? 0) + 1 + part.count > width { lines.append("     ") }
      lines[lines.count - 1] += " " + part
    }
    return Text(lines.joined(separator: "\n"))
  }

  private static func list(_ title: String, _ entries: [(String, String)], column: Int, width: Int) -> Text {
    section(
      title, entries.map { (Text("  \($0.0)").padded(to: column) + Text($0.1)).wrapped(to: width, hanging: column) })
  }

  private static func section(_ title: String, _ lines: [Text]) -> Text {
    ([Text(title, .bold)] + lines).joined(separator: "\n")
  }
}
