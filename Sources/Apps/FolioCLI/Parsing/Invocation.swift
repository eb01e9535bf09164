import FolioKit

/// A command line, matched to its command.
struct Invocation: Sendable {
  private(set) var command: Command
  /// The words that name the command, from `folio` on.
  private(set) var path: [String]
  private var values: [String: [String]] = [:]

  subscript<Value>(parameter: Parameter<Value>) -> Value { parameter.read(values[parameter.syntax.name] ?? []) }

  init(parsing words: [String], with root: Command) throws {
    (command, path) = (root, [root.name])
    var rest = words[...]
    var arguments: [String] = []
    var optionsEnded = false
    while let word = rest.popFirst() {
      if !optionsEnded, word == "--" {
        optionsEnded = true
      } else if !optionsEnded, Self.isOption(word) {
        try takeOption(word, from: &rest)
      } else if !arguments.isEmpty || command.subcommands.isEmpty || (optionsEnded && !command.arguments.isEmpty) {
        arguments.append(word)
      } else if let subcommand = command.subcommands.first(where: { $0.name == word }) {
        command = subcommand
        path.append(word)
      } else if !command.arguments.isEmpty {
        arguments.append(word)
      } else if word == "help" {
        values[Parameter.help.syntax.name] = [""]
      } else {
        throw misuse("`\(path.joined(separator: " "))` has no command “\(word)”.", hint: command.hint(forUnknown: word))
      }
    }
    if self[.help] || self[.version] { return }
    try checkOptions()
    try assign(arguments[...])
  }

  /// A question such as "-5 degrees: which oil?" is not a flag.
  private static func isOption(_ word: String) -> Bool {
    let name = word.prefix { $0 != "=" }
    return name.hasPrefix("-") && name.drop { $0 == "-" }.first?.isLetter == true && !name.contains(" ")
  }

  private mutating func takeOption(_ word: String, from rest: inout ArraySlice<String>) throws {
    let scalars = word.unicodeScalars
    let name = String(scalars.prefix { $0 != "=" })
    let attached = scalars.firstIndex(of: "=").map { String(scalars[$0...].dropFirst()) }
    // An option may stand before the name of its command.
    let known = (globalParameters + command.family.flatMap(\.options)).map(\.syntax)
    guard let syntax = known.first(where: { "--\($0.name)" == name || $0.letter.map { "-\($0)" } == name }) else {
      throw unknownOption(name)
    }
    if syntax.kind == .flag, attached != nil { throw misuse("\(name) takes no value.") }
    guard let value = syntax.kind == .flag ? "" : attached ?? rest.popFirst() else {
      throw misuse("\(name) needs a value: \(syntax.spelling).")
    }
    values[syntax.name, default: []].append(value)
  }

  private func checkOptions() throws {
    for (name, words) in values.sorted(by: { $0.key < $1.key }) {
      guard let option = (globalParameters + command.options).first(where: { $0.syntax.name == name }) else {
        throw unknownOption("--\(name)")
      }
      if let wrong = words.first(where: { !option.accepts($0) }) {
        throw misuse("--\(name) needs \(option.expectation), not “\(wrong)”.")
      }
    }
  }

  private mutating func assign(_ words: ArraySlice<String>) throws {
    var rest = words
    for syntax in command.arguments.map(\.syntax) {
      if syntax.isRequired, rest.isEmpty { throw misuse("`\(path.joined(separator: " "))` needs \(syntax.name).") }
      let taken = syntax.repeats ? rest : rest.prefix(1)
      values[syntax.name] = Array(taken)
      rest = rest.dropFirst(taken.count)
    }
    if let extra = rest.first {
      throw misuse("“\(extra)” is one argument too many.", hint: "Put quotes around words that belong together.")
    }
  }

  private func unknownOption(_ name: String) -> FolioError {
    let names = (command.options + globalParameters).map { "--\($0.syntax.name)" }
    return misuse(
      "`\(path.joined(separator: " "))` has no option “\(name)”.",
      hint: name.nearest(among: names).map { "Did you mean `\($0)`?" })
  }

  /// A usage error that points to this command's help.
  func misuse(_ cause: String, hint: String? = nil) -> FolioError {
    FolioError(.usage, cause, next: (hint.map { "\($0) " } ?? "") + "See `\(path.joined(separator: " ")) --help`.")
  }
}
