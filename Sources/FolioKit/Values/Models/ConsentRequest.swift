/// Something that Folio does only when the person agrees.
public struct ConsentRequest: Sendable, Hashable {
  /// What is being asked for. Later releases add kinds.
  public struct Kind: RawRepresentable, Sendable, Hashable {
    /// The kind's stable name.
    public let rawValue: String

    /// Makes a kind from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Downloading a model.
    public static let download: Kind = Kind(rawValue: "download")
    /// Sending text to a provider.
    public static let remoteProvider: Kind = Kind(rawValue: "remote-provider")
    /// Keeping keys in plain files, where there is no keyring and no passphrase.
    public static let unprotectedKey: Kind = Kind(rawValue: "unprotected-key")
  }

  /// What is being asked for.
  public let kind: Kind
  /// The model, the provider or the folder.
  public let subject: String
  /// What will happen, in whole sentences.
  public let message: String
  /// The size of a download.
  public let bytes: Int?

  package init(kind: Kind, subject: String, message: String, bytes: Int? = nil) {
    self.kind = kind
    self.subject = subject
    self.message = message
    self.bytes = bytes
  }
}

extension ConsentRequest {
  package static func unprotectedKey(in folder: String) -> ConsentRequest {
    ConsentRequest(
      kind: .unprotectedKey, subject: folder,
      message: "There is no keyring, so the keys go to plain files in \(folder): any copy of the data folder opens.")
  }
}
