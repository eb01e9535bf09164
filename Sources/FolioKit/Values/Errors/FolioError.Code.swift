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
  /// The text is not UTF-8, and its encoding has to be named.
  public static let unknownEncoding: Self = Self(rawValue: "unknown-encoding")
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

  /// A newer release wrote the library.
  public static let newerFormat: Self = Self(rawValue: "newer-format")
  /// The library's key is not in the key store.
  public static let missingKey: Self = Self(rawValue: "missing-key")
  /// The key does not open the library.
  public static let wrongKey: Self = Self(rawValue: "wrong-key")
  /// The name is taken.
  public static let alreadyExists: Self = Self(rawValue: "already-exists")

  /// The model's publisher lets only people who accepted its terms download it.
  public static let gated: Self = Self(rawValue: "gated")
  /// The hub, or a proxy before it, will not serve the model.
  public static let refused: Self = Self(rawValue: "refused")

  /// A prompt does not fit in the model's context.
  public static let contextFull: Self = Self(rawValue: "context-full")
  /// A provider's model, or its safety filter, would not answer.
  public static let declined: Self = Self(rawValue: "declined")
  /// A model spent its whole limit, and wrote nothing.
  public static let noReply: Self = Self(rawValue: "no-reply")

  /// Offline mode is on, and the work needs the network.
  public static let offline: Self = Self(rawValue: "offline")
  /// No connection could be made to a server.
  public static let unreachable: Self = Self(rawValue: "unreachable")
  /// A connection broke before the reply was whole.
  public static let connectionLost: Self = Self(rawValue: "connection-lost")
  /// A server refused the key or token.
  public static let unauthorized: Self = Self(rawValue: "unauthorized")
  /// A server asks for fewer requests.
  public static let rateLimited: Self = Self(rawValue: "rate-limited")
  /// A server is overloaded or failed.
  public static let serverError: Self = Self(rawValue: "server-error")

  /// The keys have a passphrase, and none was given.
  public static let passphraseNeeded: Self = Self(rawValue: "passphrase-needed")
  /// The passphrase does not open the keys.
  public static let wrongPassphrase: Self = Self(rawValue: "wrong-passphrase")
  /// The Keychain or the Secret Service is locked, or refused.
  public static let keyStoreLocked: Self = Self(rawValue: "key-store-locked")

  /// A path would lead out of the workspace.
  package static let outsideWorkspace: Self = Self(rawValue: "outside-workspace")
  /// A file changed on disk after it was read.
  package static let conflict: Self = Self(rawValue: "conflict")
  /// A model called a tool wrongly.
  package static let badCall: Self = Self(rawValue: "bad-call")

  /// The system would not let Folio read a file, or the file changed while it was read.
  public static let unreadable: Self = Self(rawValue: "unreadable")
}
