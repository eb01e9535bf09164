import FolioCore

/// How Folio talks to the person while it gets and runs models. The handlers may be called on any thread.
public struct ModelHandlers: Sendable {
  /// Decides whether a download, or the first use of a remote provider, may go ahead.
  public var consent: @Sendable (ConsentRequest) async throws -> Bool
  /// Follows a download.
  public var progress: @Sendable (DownloadProgress) -> Void
  /// Shows a sentence that needs no answer, such as a warning that a model is large for this device.
  public var notice: @Sendable (String) -> Void

  /// By default nothing is allowed and nothing is shown.
  public init(
    consent: @escaping @Sendable (ConsentRequest) async throws -> Bool = { _ in false },
    progress: @escaping @Sendable (DownloadProgress) -> Void = { _ in },
    notice: @escaping @Sendable (String) -> Void = { _ in }
  ) {
    self.consent = consent
    self.progress = progress
    self.notice = notice
  }

  package func require(_ request: ConsentRequest) async throws {
    guard try await consent(request) else {
      throw FolioError(.consentNeeded, request.message, next: "Have `configuration.models.consent` agree to it.")
    }
  }
}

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
  }

  /// What is being asked for.
  public let kind: Kind
  /// The model or provider.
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

/// How far the installation of a model has come.
public struct DownloadProgress: Sendable, Hashable {
  /// A step of an installation. Later releases add steps.
  public struct Stage: RawRepresentable, Sendable, Hashable {
    /// The step as a word to show.
    public let rawValue: String

    /// Makes a step from its word.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Fetching files.
    public static let downloading: Stage = Stage(rawValue: "downloading")
    /// Comparing a file with its published checksum.
    public static let verifying: Stage = Stage(rawValue: "verifying")
    /// Turning published weights into the form that Folio runs.
    public static let converting: Stage = Stage(rawValue: "converting")
    /// Copying a model from elsewhere on this device.
    public static let copying: Stage = Stage(rawValue: "copying")
    /// Sending a model to Ollama.
    public static let uploading: Stage = Stage(rawValue: "uploading")
  }

  /// The model's name.
  public let model: String
  /// The current step.
  public let stage: Stage
  /// The bytes that this step has dealt with.
  public let completedBytes: Int
  /// The bytes that this step has to deal with.
  public let totalBytes: Int

  /// The share of this step that is done, from 0 to 1.
  public var fraction: Double { totalBytes > 0 ? min(1, Double(completedBytes) / Double(totalBytes)) : 1 }

  package init(model: String, stage: Stage, completedBytes: Int, totalBytes: Int) {
    self.model = model
    self.stage = stage
    self.completedBytes = completedBytes
    self.totalBytes = totalBytes
  }
}
