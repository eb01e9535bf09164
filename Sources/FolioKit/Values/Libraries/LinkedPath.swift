/// A file or folder that a library follows.
public struct LinkedPath: Sendable, Identifiable {
  /// Stays the same when a linked file is renamed.
  public let id: Int
  /// The absolute path.
  public let path: String
  /// The number of documents that follow its files.
  public let documents: Int
  /// The files that could not be read, and have not changed since.
  public let failed: [AddReport.Failure]

  package init(id: Int, path: String, documents: Int, failed: [AddReport.Failure]) {
    self.id = id
    self.path = path
    self.documents = documents
    self.failed = failed
  }
}
