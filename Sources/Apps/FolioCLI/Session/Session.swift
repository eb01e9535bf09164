import FolioKit
import Foundation

/// A conversation at the terminal: line editing, slash commands, and Ctrl-C that stops one reply and no more.
/// With no terminal it takes one turn from each line of standard input.
struct Session: Sendable {
  /// Typed as `/name argument`.
  struct SlashCommand: Sendable {
    let name: String
    var argument: String = ""
    let help: String
    let run: @Sendable (_ argument: String) async throws -> Void
  }

  let context: Context
  /// Such as `chat`. It is shown above every prompt, with the library, the model and the profile.
  let mode: String
  /// The library in use, or nil in a mode that reads none.
  var library: @Sendable () async throws -> String? = { nil }
  var commands: [SlashCommand] = []
  /// Answers one message. An error is shown, and the session goes on.
  let respond: @Sendable (_ message: String) async throws -> Void

  private var console: Console { context.console }

  func run() async throws {
    let isInteractive = console.streams.isInteractive
    let editor = isInteractive && context.environment["TERM", default: "dumb"] != "dumb" ? LineEditor() : nil
    if isInteractive { console.note(Text("/help lists the commands. Ctrl-C stops a reply, and Ctrl-D leaves.", .dim)) }
    while true {
      if isInteractive { console.note("\n\(try await context.status(mode: mode, library: library()), .dim)") }
      guard let line = try await nextLine(from: editor)?.trimmingCharacters(in: .whitespacesAndNewlines) else { break }
      if line == "/exit" || line == "/quit" { break }
      do {
        if !line.isEmpty { try await context.interruption.catching { try await handle(line) } }
      } catch {
        try Task.checkCancellation()
        let failure = FolioError(error)
        guard isInteractive else { throw failure }
        console.note(
          failure.code == .cancelled ? Text("Stopped.", .dim) : "\(failure.cause, .failure) \(failure.advice)")
      }
    }
  }

  private func nextLine(from editor: LineEditor?) async throws -> String? {
    guard let editor else { return try await context.questions.line("> ") }
    do {
      let line = try await context.interruption.catching { try await editor.read() }
      if line == nil { console.note("") }
      return line
    } catch is CancellationError {
      // Ctrl-C at the prompt throws the line away, as in a shell.
      try Task.checkCancellation()
      console.note("")
      return ""
    }
  }

  private func handle(_ line: String) async throws {
    let word = line.prefix { !$0.isWhitespace }
    // A message may start with a path, such as /etc/hosts.
    guard word.hasPrefix("/"), word.dropFirst().allSatisfy(\.isLetter) else { return try await respond(line) }
    let all = commands + sharedCommands
    if let command = all.first(where: { "/\($0.name)" == word }) {
      return try await command.run(line.dropFirst(word.count).trimmingCharacters(in: .whitespaces))
    }
    guard word == "/help" else { throw FolioError(.usage, "There is no command \(word).", next: "/help lists them.") }
    console.facts(
      all.map { ("/\($0.name) \($0.argument)", $0.help) } + [
        ("/exit", "Leave."), ("\\", "At the end of a line: go on in the next."),
      ])
  }

  private var sharedCommands: [SlashCommand] {
    let models = context.folio.models
    return [
      SlashCommand(name: "model", argument: "[NAME]", help: "Switch to an installed model, or list them.") { name in
        if name.isEmpty { try listModels(context) } else { try models.use(models.model(named: name)) }
      },
      SlashCommand(name: "profile", argument: "[NAME]", help: "Switch to a profile, or list them.") { name in
        if name.isEmpty { try listProfiles(context) } else { try models.registry.changeProfiles { try $0.use(name) } }
      },
    ]
  }
}

extension Context {
  /// The mode, library, model and profile in one line.
  func status(mode: String, library: String?) throws -> String {
    let model = try folio.models.active()
    let profile = try model.map { _ in "profile \(try folio.models.registry.profiles().active.name)" }
    return [mode, library.map { "library \($0)" } ?? "no library", model?.name ?? "no model yet", profile].compactMap {
      $0
    }
    .joined(separator: " · ")
  }
}
