import FolioKit

/// A failure as the app shows it: the cause, and a next step that can be taken without a terminal.
public struct Problem: Sendable, Hashable {
  /// The kind of failure.
  public let code: FolioError.Code
  /// What went wrong.
  public let cause: String
  /// What to do.
  public let nextStep: String

  private static let terminalWords: [String] = ["`", "--", "FOLIO_", "HF_", "Scripts/"]
  private static let advice: [FolioError.Code: String] = [
    .offline: localized("Turn off Offline Mode in Settings."),
    .encrypted: localized("Add it again, and give its password."),
    .notFound: localized("It may have been moved or deleted, or lie past your reading position."),
    .noSpace: localized("Free some space, or delete a model in Settings."),
    .tooLarge: localized("Choose a smaller one."),
    .contextFull: localized("Start a new chat, or shorten the message."),
    .corrupt: localized("Put it back from a backup, or delete it and add it again."),
    .missingKey:
      localized(
        "The library is untouched. Turn on iCloud Keychain if its key is there, or import the key in Settings."),
    .wrongKey: localized("The library is untouched. Import its key in Settings."),
    .consentNeeded: localized("Try again, and agree when Folio asks."),
    .usage: localized("Change it and try again."),
  ]

  init(_ error: any Error) {
    let error = FolioError(error)
    (code, cause) = (error.code, error.cause)
    let isForTerminal = Self.terminalWords.contains(where: error.nextStep.contains)
    nextStep =
      isForTerminal ? Self.advice[code] ?? localized("Try again. If it fails again, check Settings.") : error.nextStep
  }

  /// The person stopped or declined it, and needs no telling.
  var wasChosen: Bool { code == .cancelled || code == .consentNeeded }
}

/// Whether a screen's content has come.
public enum Loading: Sendable, Hashable {
  case pending
  case done
  case failed(Problem)

  /// Why it has not.
  public var problem: Problem? { if case .failed(let problem) = self { problem } else { nil } }

  /// Runs `work` and says how it went. Work that a later request has cancelled changes nothing.
  @MainActor
  func after(_ work: () async throws -> Void) async -> Loading {
    do {
      try await work()
      return .done
    } catch {
      return Task.isCancelled ? self : .failed(Problem(error))
    }
  }
}
