/// How far adding or resuming has come. Documents overlap, so reports on different ones interleave.
public struct IndexingProgress: Sendable {
  /// What is being done to a document. Later releases may add stages.
  public struct Stage: RawRepresentable, Sendable, Hashable {
    /// The stage's name.
    public let rawValue: String

    /// Makes a stage from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The file is being copied into the library.
    public static let copying: Self = Self(rawValue: "copying")
    /// Its pages are being read, and their words indexed.
    public static let reading: Self = Self(rawValue: "reading")
    /// Its passages are getting vectors.
    public static let embedding: Self = Self(rawValue: "embedding")
  }

  /// Takes reports, on any thread.
  public typealias Handler = @Sendable (IndexingProgress) -> Void

  /// The id of the document that this report is about.
  public let documentID: String
  /// Its file name.
  public let name: String
  /// What is being done to it.
  public let stage: Stage
  /// How much of that stage is done, from 0 to 1.
  public let stageFraction: Double
  /// The files that need no more work.
  public let finishedFiles: Int
  /// All the files.
  public let totalFiles: Int
  /// An estimate of how much of all the work is done, from 0 to 1.
  public let fraction: Double
  /// An estimate for all the work, once there is enough to go by.
  public let timeLeft: Duration?

  package init(
    documentID: String, name: String, stage: Stage, stageFraction: Double, finishedFiles: Int, totalFiles: Int,
    fraction: Double, timeLeft: Duration?
  ) {
    self.documentID = documentID
    self.name = name
    self.stage = stage
    self.stageFraction = stageFraction
    self.finishedFiles = finishedFiles
    self.totalFiles = totalFiles
    self.fraction = fraction
    self.timeLeft = timeLeft
  }
}
