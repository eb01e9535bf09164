/// How a flag, option or argument is written. Help and completions are made from this.
struct Syntax: Sendable, Hashable {
  enum Kind: Sendable {
    case flag
    case option
    case argument
  }

  let kind: Kind
  /// `limit` for `--limit`; the placeholder, such as `DOC`, for an argument.
  let name: String
  let help: String
  var placeholder: String = ""
  var letter: Character?
  var isRequired: Bool = false
  var repeats: Bool = false
  /// What Tab offers for its value, where the placeholder does not say.
  var names: Names?

  /// As in a list: `--limit N`, `PATH…`.
  var spelling: String {
    switch kind {
    case .flag: "--\(name)"
    case .option: "--\(name) \(placeholder)"
    case .argument: name + (repeats ? "…" : "")
    }
  }

  /// With its letter: `--yes, -y`.
  var spellings: String { spelling + (letter.map { ", -\($0)" } ?? "") }

  /// As in a usage line: `[--tag K=V]…`.
  var usage: String {
    isRequired ? spelling : "[\(spelling)]" + (repeats && kind == .option ? "…" : "")
  }
}

protocol AnyParameter: Sendable {
  var syntax: Syntax { get }
  func accepts(_ word: String) -> Bool
  /// What `accepts` wants, for the error.
  var expectation: String { get }
}

/// One input of a command. Declare it once, list it in the command, and read it with `context[parameter]`.
struct Parameter<Value>: AnyParameter {
  var syntax: Syntax
  let read: @Sendable ([String]) -> Value
  var expectation: String = ""
  var check: @Sendable (String) -> Bool = { _ in true }

  func accepts(_ word: String) -> Bool { check(word) }

  func offering(_ names: Names) -> Self {
    var offering = self
    offering.syntax.names = names
    return offering
  }
}

extension Parameter<Bool> {
  static func flag(_ name: String, letter: Character? = nil, _ help: String) -> Self {
    Self(syntax: Syntax(kind: .flag, name: name, help: help, letter: letter), read: { !$0.isEmpty })
  }
}

extension Parameter<String> {
  static func argument(_ name: String, _ help: String) -> Self {
    Self(syntax: Syntax(kind: .argument, name: name, help: help, isRequired: true), read: { $0.first ?? "" })
  }
}

extension Parameter<String?> {
  static func option(_ name: String, _ placeholder: String, _ help: String) -> Self {
    Self(syntax: Syntax(kind: .option, name: name, help: help, placeholder: placeholder), read: { $0.last })
  }

  static func optionalArgument(_ name: String, _ help: String) -> Self {
    Self(syntax: Syntax(kind: .argument, name: name, help: help), read: { $0.first })
  }
}

extension Parameter<Int?> {
  static func number(_ name: String, in range: ClosedRange<Int>, _ help: String) -> Self {
    Self(
      syntax: Syntax(kind: .option, name: name, help: help, placeholder: "N"), read: { $0.last.flatMap { Int($0) } },
      expectation: "a whole number from \(range.lowerBound) to \(range.upperBound)",
      check: { Int($0).map(range.contains) ?? false })
  }
}

extension Parameter<[String]> {
  static func repeatedOption(_ name: String, _ placeholder: String, _ help: String) -> Self {
    Self(syntax: Syntax(kind: .option, name: name, help: help, placeholder: placeholder, repeats: true), read: { $0 })
  }

  /// Takes all the remaining words, so it comes last.
  static func arguments(_ name: String, required: Bool = true, _ help: String) -> Self {
    Self(syntax: Syntax(kind: .argument, name: name, help: help, isRequired: required, repeats: true), read: { $0 })
  }
}
