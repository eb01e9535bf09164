import FolioValues

extension FolioError {
  package static let unprotectedKey: FolioError = FolioError(
    .consentNeeded, "There is no keyring here to hold a new key.",
    next: "Give it a passphrase, or agree that it lies in a file from which any copy of the data folder opens.",
    remedy: .protectNewKey)

  static func keyStore(_ place: String, said reason: String) -> FolioError {
    FolioError(.keyStoreLocked, "Folio cannot use \(place): \(reason).", next: "Unlock it, and try again.")
  }
}
