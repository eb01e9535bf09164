import FolioValues

extension FolioError {
  static func keyStore(_ place: String, said reason: String) -> FolioError {
    FolioError(.keyStoreLocked, "Folio cannot use \(place): \(reason).", next: "Unlock it, and try again.")
  }
}
