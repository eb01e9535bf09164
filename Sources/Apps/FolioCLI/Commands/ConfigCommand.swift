import FolioKit

private let setting: Parameter<String> = .argument("KEY", "A setting's name, as `folio config list` shows it.")
  .offering(.settings)
private let value: Parameter<String> = .argument("VALUE", "The new value.")

extension Command {
  static let config: Command = Command(
    "config", "Show and change settings.",
    subcommands: [
      Command("list", "Show every setting, its value and what it does.", action: listSettings),
      Command("get", "Show one setting's value.", parameters: [setting]) { context in
        let entry = try context.folio.settings.entry(named: context[setting])
        context.console.print(Text(entry.value))
        try context.console.json(entry.json)
      },
      Command("set", "Change a setting.", parameters: [setting, value]) { context in
        try context.folio.settings.set(context[value], named: context[setting])
        try showChange(context)
      },
      Command("reset", "Give a setting its default again.", parameters: [setting]) { context in
        try context.folio.settings.reset(named: context[setting])
        try showChange(context)
      },
    ], action: listSettings)
}

@Sendable private func listSettings(_ context: Context) throws {
  let entries = try context.folio.settings.entries()
  for entry in entries {
    context.console.paragraph(entry.line, hanging: 4)
    context.console.paragraph(Text(entry.help, .dim), indent: 2)
  }
  try context.console.json(["settings": entries.map(\.json)])
}

private func showChange(_ context: Context) throws {
  let entry = try context.folio.settings.entry(named: context[setting])
  context.console.print(entry.line)
  try context.console.json(entry.json)
}

extension Settings.Entry {
  fileprivate var line: Text { "\(name, .bold) = \(value)" + (isDefault ? "" : " (default: \(defaultValue))") }

  fileprivate var json: JSONObject { ["key": name, "value": stored, "default": storedDefault, "help": help] }
}
