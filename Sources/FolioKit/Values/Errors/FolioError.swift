import Foundation

/// A failure that a person can act on: a stable code, the cause, and what to do next.
public struct FolioError: Error, Sendable, Hashable, LocalizedError, CustomStringConvertible {
  /// Names a kind of failure. Later releases add codes, so match the ones you know and keep a default.
  public struct Code: RawRepresentable, Sendable, Hashable, Codable {
    /// The code as `--json` prints it, such as `not-found`.
    public let rawValue: String

    /// Makes a code from its printed form.
    public init(rawValue: String) { self.rawValue = rawValue }
  }

  /// The kind of failure.
  public let code: Code
  /// What went wrong, as a sentence.
  public let cause: String
  /// What the person can do about it, as a sentence.
  public let nextStep: String
  /// The action that the next step ends with, where a shell can say how to take it.
  package let remedy: Remedy?

  /// Makes an error from its three parts.
  public init(_ code: Code, _ cause: String, next nextStep: String) {
    self.init(code, cause, next: nextStep, remedy: nil)
  }

  package init(_ code: Code, _ cause: String, next nextStep: String, remedy: Remedy?) {
    self.remedy = remedy
    self.code = code
    self.cause = cause
    self.nextStep = nextStep
  }

  /// Keeps a `FolioError` as it is, and gives any other error a code and a next step.
  public init(_ error: any Error) {
    if let known = error as? FolioError {
      self = known
    } else if error is CancellationError {
      self.init(.cancelled, "Stopped.", next: "Nothing was lost.")
    } else if (error as? CocoaError)?.code == .fileWriteOutOfSpace || (error as? POSIXError)?.code == .ENOSPC {
      self.init(.noSpace, "The disk is full.", next: "Free some space and try again.")
    } else if (error as? CocoaError)?.isFileError == true {
      self.init(.failed, error.localizedDescription, next: "Check the path and its permissions.")
    } else {
      self.init(
        .failed, error.localizedDescription, next: "Try again, or check the installation.", remedy: .checkInstallation)
    }
  }

  /// The cause and the next step.
  public var description: String { "\(cause) \(nextStep)" }
  /// The cause, for `LocalizedError`.
  public var errorDescription: String? { cause }
  /// The next step, for `LocalizedError`.
  public var recoverySuggestion: String? { nextStep }
}
