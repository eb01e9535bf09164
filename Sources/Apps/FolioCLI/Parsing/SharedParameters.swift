extension Parameter<Bool> {
  static let json: Self = .flag("json", "Print one JSON value, and nothing else, on standard output.")
  static let yes: Self = .flag("yes", letter: "y", "Agree to downloads and deletions without being asked.")
  static let verbose: Self = .flag("verbose", letter: "v", "Show the working and the time of each stage.")
  static let help: Self = .flag("help", letter: "h", "Show help.")
  static let version: Self = .flag("version", "Show Folio's version.")
}

extension Parameter<String?> {
  static let library: Self = .option("library", "NAME", "Use this library, not the active one.").offering(.libraries)
}

extension Parameter<String> {
  static let document: Self = .argument("DOC", "A document's file name, title or id, or a part that only it has.")
}

extension Parameter<[String: String]> {
  /// `--tag K=V`, as often as wanted.
  static func tags(_ help: String) -> Self {
    Self(
      syntax: Syntax(kind: .option, name: "tag", help: help, placeholder: "K=V", repeats: true),
      read: { words in Dictionary(words.compactMap(tag(in:))) { $1 } },
      expectation: "a name and a value, such as make=Honda", check: { tag(in: $0) != nil })
  }

  private static func tag(in word: String) -> (String, String)? {
    let parts = word.split(separator: "=", maxSplits: 1).filter { !$0.allSatisfy(\.isWhitespace) }
    return parts.count == 2 ? (String(parts[0]), String(parts[1])) : nil
  }
}

/// What every command takes.
let globalParameters: [any AnyParameter] = [
  Parameter.library, Parameter.json, Parameter.yes, Parameter.verbose, Parameter.help, Parameter.version,
]
