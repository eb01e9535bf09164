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
