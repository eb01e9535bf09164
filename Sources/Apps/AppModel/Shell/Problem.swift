import FolioKit

/// A failure as the app shows it: the cause, and a next step that can be taken without a terminal.
public struct Problem: Error, Hashable {
  /// The kind of failure.
  public let code: FolioError.Code
  /// What went wrong.
  public let cause: String
  /// What to do.
  public let nextStep: String

  init(_ error: any Error) {
    let error = FolioError(error)
    code = error.code
    cause = localized(engineText: error.cause)
    nextStep = error.remedy?.advice ?? localized(engineText: error.nextStep)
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

extension Remedy {
  /// Where in the app it is done. Nil where the error's own next step says enough.
  fileprivate var advice: String? {
    switch self {
    case .goOnline: localized("Turn off Offline Mode in Settings.")
    case .moveModels: localized("Free some space, or delete a model in Settings.")
    case .importKeys:
      localized("The library is untouched. Turn on iCloud Keychain if its key is there, or import the key in Settings.")
    case .checkInstallation: localized("Try again. If it fails again, check Settings.")
    default: nil
    }
  }
}
