import FolioCore
import FolioKit

/// What Folio asks the person at the terminal.
struct Questions: Sendable {
  let console: Console
  /// `--yes`.
  let assumesYes: Bool

  /// Returns when the person agrees to `plan`, a sentence that says what will happen. Otherwise it throws.
  func confirm(_ plan: String, question: String = "Go ahead?") async throws {
    if !assumesYes { try await reply(to: plan, "\(question) [y/N] ", agreeing: ["y", "yes"]) }
  }

  /// Like `confirm`. A first question needs several models, so one reply may stand for all; this then returns true.
  func confirmDownload(_ plan: String) async throws -> Bool {
    let prompt: Text = "Go ahead? Yes, all that this command needs, or no [y/a/N] "
    return try await reply(to: plan, prompt, agreeing: ["y", "yes", "a", "all"]).hasPrefix("a")
  }

  @discardableResult
  private func reply(to plan: String, _ prompt: Text, agreeing: Set<String>) async throws -> String {
    guard console.streams.isInteractive else {
      throw FolioError(.consentNeeded, plan, next: "Run the command again with --yes to agree.")
    }
    console.note(Text(plan))
    guard let reply = try await line(prompt)?.lowercased().filter({ !$0.isWhitespace }), agreeing.contains(reply) else {
      throw FolioError(.consentNeeded, "You did not agree.", next: "Nothing was changed.")
    }
    return reply
  }

  /// A line of standard input, or nil at its end. The prompt shows only on a terminal; `hidden` is for secrets.
  func line(_ prompt: Text, hidden: Bool = false) async throws -> String? {
    let line = try await offload { blockingLine(prompt, hidden: hidden, stop: $0) }
    try Task.checkCancellation()
    return line
  }

  func blockingLine(_ prompt: Text, hidden: Bool, stop: StopSignal = StopSignal()) -> String? {
    console.asking {
      if console.streams.isInteractive { console.prompt(prompt) }
      if !hidden { console.streams.awaitLine(stop) }
      return stop.isStopped ? nil : console.streams.readLine(hidden)
    }
  }
}
