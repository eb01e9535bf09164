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

  /// Makes an error from its three parts.
  public init(_ code: Code, _ cause: String, next nextStep: String) {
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
      self.init(.failed, error.localizedDescription, next: "Try again; `folio doctor` checks the installation.")
    }
  }

  /// The cause and the next step.
  public var description: String { "\(cause) \(nextStep)" }
  /// The cause, for `LocalizedError`.
  public var errorDescription: String? { cause }
  /// The next step, for `LocalizedError`.
  public var recoverySuggestion: String? { nextStep }
}

extension FolioError.Code {
  /// A file, document, library, model or page does not exist.
  public static let notFound: Self = Self(rawValue: "not-found")
  /// Folio cannot read this kind of file or model.
  public static let unsupported: Self = Self(rawValue: "unsupported")
  /// The file needs a password.
  public static let encrypted: Self = Self(rawValue: "encrypted")
  /// The file is locked by digital rights management.
  public static let drm: Self = Self(rawValue: "drm")
  /// The file holds no text: it is empty, or only scanned images.
  public static let noText: Self = Self(rawValue: "no-text")
  /// The file is damaged or cut short.
  public static let corrupt: Self = Self(rawValue: "corrupt")
  /// A stated limit was passed.
  public static let tooLarge: Self = Self(rawValue: "too-large")
  /// The work took longer than its limit.
  public static let timedOut: Self = Self(rawValue: "timed-out")
  /// The disk is full.
  public static let noSpace: Self = Self(rawValue: "no-space")
  /// A name matches more than one thing.
  public static let ambiguous: Self = Self(rawValue: "ambiguous")
  /// A download, a deletion or a remote provider needs the person's consent.
  public static let consentNeeded: Self = Self(rawValue: "consent-needed")
  /// An argument, flag or setting is wrong.
  public static let usage: Self = Self(rawValue: "usage")
  /// The person stopped the work.
  public static let cancelled: Self = Self(rawValue: "cancelled")
  /// Any other failure.
  public static let failed: Self = Self(rawValue: "failed")
}
