/// A download that has begun and not ended. Installing its `source` goes on from where it is.
public struct PausedDownload: Sendable, Hashable, Codable, Identifiable {
  /// The id that the model will have.
  public package(set) var id: String
  /// The name that the model will have.
  public let name: String
  /// What to install to resume it.
  public let source: String
  /// The size of the whole download.
  public let totalBytes: Int
  /// How much is on disk.
  public package(set) var completedBytes: Int = 0

  package init(id: String, name: String, source: String, totalBytes: Int, completedBytes: Int = 0) {
    self.id = id
    self.name = name
    self.source = source
    self.totalBytes = totalBytes
    self.completedBytes = completedBytes
  }
}
