import FolioCore
import FolioKit

/// What a running command has: its parameters, the terminal and Folio itself.
final class Context: Sendable {
  let console: Console
  let questions: Questions
  let interruption: Interruption
  let environment: [String: String]
  let folio: Folio
  private let invocation: Invocation
  private let failed: Locked<Bool> = Locked(false)
  private let opened: Locked<[String: Library]> = Locked([:])

  init(invocation: Invocation, console: Console, interruption: Interruption, environment: [String: String]) throws {
    self.invocation = invocation
    self.console = console
    self.interruption = interruption
    self.environment = environment
    questions = Questions(console: console, assumesYes: invocation[.yes])
    folio = try Folio.open(Folio.Configuration(environment: environment, asking: questions))
  }

  subscript<Value>(parameter: Parameter<Value>) -> Value { invocation[parameter] }

  var hasFailed: Bool { failed.withLock { $0 } }

  /// Makes the exit status 1, for a command that has reported the failure itself.
  func markFailed() { failed.withLock { $0 = true } }

  /// Remembers a library for `settle`.
  func keeping(_ library: Library) -> Library {
    opened.withLock { $0[library.id] = library }
    return library
  }

  /// Moves the last changes from each library's log into its file, so that a copy of that file alone is whole.
  /// Closing would do it, but the process can end while another thread still holds the library.
  func settle() async throws {
    let libraries = opened.withLock { Array($0.values) }
    try await offload { [folio] _ in
      for library in libraries { library.file.emptyLog() }
      // The keys are unlocked now, so this asks nothing. A failure is met again, and reported, by the chat commands.
      if !libraries.isEmpty { try? folio.models.registry.savedChats.sealPlainChats() }
    }
  }

  /// An error with exit status 2 that points to this command's help.
  func misuse(_ cause: String) -> FolioError { invocation.misuse(cause) }
}
