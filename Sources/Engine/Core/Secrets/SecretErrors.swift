import FolioCore

extension FolioError.Code {
  /// The keys have a passphrase, and none was given.
  public static let passphraseNeeded: Self = Self(rawValue: "passphrase-needed")
  /// The passphrase does not open the keys.
  public static let wrongPassphrase: Self = Self(rawValue: "wrong-passphrase")
  /// The Keychain or the Secret Service is locked, or refused.
  public static let keyStoreLocked: Self = Self(rawValue: "key-store-locked")
}

extension FolioError {
  static func keyStore(_ place: String, said reason: String) -> FolioError {
    FolioError(.keyStoreLocked, "Folio cannot use \(place): \(reason).", next: "Unlock it, and try again.")
  }
}
