import FolioKit

/// A kind of name that only the person's own data can list.
enum Names: Sendable {
  case documents
  case libraries
  case settings
  case models
  case catalogue

  func all(in folio: Folio, library: String?) async throws -> [String] {
    switch self {
    case .documents:
      let chosen: Library? =
        if let library { try await folio.library(named: library) } else { try await folio.activeLibraryIfAny() }
      return try await chosen?.documents().map(\.name) ?? []
    case .libraries: return try await folio.libraries().map(\.name)
    case .settings: return try folio.settings.entries().map(\.name)
    case .models: return try folio.models.installed().map(\.name)
    case .catalogue: return folio.models.catalogue().map(\.name)
    }
  }
}

/// What may stand in place of the last word of a command line that is still being typed.
struct Completion {
  let typed: String
  private(set) var words: [(word: String, help: String)] = []
  private(set) var names: Names?
  private(set) var takesFiles: Bool = false
  /// What `--library` names in the line.
  private(set) var library: String?

  init(of line: [String], with root: Command) {
    typed = line.last ?? ""
    var (command, arguments, optionsEnded) = (root, 0, false)
    var awaited: Syntax?
    for word in line.dropLast() {
      if let option = awaited.take() {
        if option == Parameter.library.syntax { library = word }
      } else if !optionsEnded, word.hasPrefix("-"), word != "-" {
        optionsEnded = word == "--"
        awaited = (globalParameters + command.family.flatMap(\.options)).map(\.syntax)
          .first { $0.kind == .option && "--\($0.name)" == word }
      } else if arguments == 0, let subcommand = command.subcommands.first(where: { $0.name == word }) {
        command = subcommand
      } else if word != "help" || command.subcommands.isEmpty {
        arguments += 1
      }
    }
    if let awaited {
      offerValues(of: awaited, called: awaited.placeholder)
    } else if typed.hasPrefix("-"), !optionsEnded {
      words = (command.options + globalParameters).map { ("--\($0.syntax.name)", $0.syntax.help) }
    } else {
      if arguments == 0 { words = command.subcommands.map { ($0.name, $0.summary) } }
      let all = command.arguments.map(\.syntax)
      if let next = all.dropFirst(arguments).first ?? all.last(where: \.repeats) {
        offerValues(of: next, called: next.name)
      }
    }
    words.removeAll { [typed] in !$0.word.hasPrefix(typed) }
  }

  private mutating func offerValues(of syntax: Syntax, called placeholder: String) {
    names = syntax.names ?? (placeholder == "DOC" ? .documents : nil)
    takesFiles = ["FILE", "FOLDER", "PATH", "SOURCE"].contains(placeholder)
  }
}
