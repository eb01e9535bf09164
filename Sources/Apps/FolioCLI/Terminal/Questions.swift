import FolioCore
import FolioKit
import FolioSecrets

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

  /// What is to guard a new key where there is no keyring. Nil where no one can be asked. Blocks.
  @Sendable func keyProtection() throws -> KeyRing.Protection? {
    let exposure: Text = "the keys lie in plain files, and any copy of the data folder opens."
    if assumesYes {
      console.note("There is no keyring, so \(exposure) `folio key passphrase` seals them.")
      return .fileOnly(isLasting: true)
    }
    guard console.streams.isInteractive else { return nil }
    console.note("There is no keyring here, so Folio's keys need a passphrase. Without one, \(exposure)")
    guard let passphrase = blockingLine("New passphrase, or Enter for none: ", hidden: true) else { return nil }
    if passphrase.isEmpty {
      let reply = blockingLine("Keep the keys in plain files? [y/N] ", hidden: false)
      return ["y", "yes"].contains(reply?.lowercased().filter { !$0.isWhitespace }) ? .fileOnly(isLasting: true) : nil
    }
    guard blockingLine("Once more: ", hidden: true) == passphrase else { throw FolioError.passphrasesDiffer }
    console.note("If you forget it, only the file of `folio key export` can open the libraries.")
    return .passphrase(passphrase)
  }

  func blockingLine(_ prompt: Text, hidden: Bool, stop: StopSignal = StopSignal()) -> String? {
    console.asking {
      if console.streams.isInteractive { console.prompt(prompt) }
      if !hidden { console.streams.awaitLine(stop) }
      return stop.isStopped ? nil : console.streams.readLine(hidden)
    }
  }
}

extension FolioError {
  static let passphrasesDiffer: FolioError = FolioError(
    .wrongPassphrase, "The two passphrases differ.", next: "Nothing was changed.")
}
