import FolioCore

extension FolioError.Code {
  /// A newer release wrote the library.
  public static let newerFormat: Self = Self(rawValue: "newer-format")
  /// The library's key is not in the key store.
  public static let missingKey: Self = Self(rawValue: "missing-key")
  /// The key does not open the library.
  public static let wrongKey: Self = Self(rawValue: "wrong-key")
  /// The name is taken.
  public static let alreadyExists: Self = Self(rawValue: "already-exists")
}

extension FolioError {
  package static let documentRemoved: Self = Self(
    .notFound, "The document has been removed.", next: "`folio list` shows those that are left.")
}
