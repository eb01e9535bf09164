import FolioKit

/// What other programs call the same thing.
private let synonyms: [Set<String>] = [
  ["add", "create", "download", "import", "index", "install", "new", "pull"], ["config", "settings"],
  ["delete", "forget", "remove", "rm", "uninstall"], ["find", "grep", "search"], ["list", "ls"],
  ["move", "mv", "rename"], ["cat", "info", "inspect", "open", "read", "show"], ["select", "switch", "use"],
]

extension Command {
  /// What the person most likely wanted, when `word` is none of the subcommands.
  func hint(forUnknown word: String) -> String? {
    let names = subcommands.map(\.name)
    if word == "version" { return "Did you mean `--version`?" }
    if let name = names.first(where: { name in synonyms.contains { $0.isSuperset(of: [name, word]) } })
      ?? word.nearest(among: names)
    {
      return "Did you mean `\(name)`?"
    }
    if names.contains("ask"), word.hasSuffix("?") || (word.contains(" ") && !word.contains(".")) {
      return "A question goes after `folio ask`."
    }
    return names.contains("ask") && word.contains(where: { "./".contains($0) }) ? "A file goes after `folio add`." : nil
  }
}
