/// What became of each file or queued document.
public struct AddReport: Sendable {
  /// A file that needed no work.
  public struct Skipped: Sendable {
    /// The file's path.
    public let file: String
    /// Why, as a sentence.
    public let reason: String
    /// The document that has the same content, if that is why.
    public let document: Document?

    package init(file: String, reason: String, document: Document?) {
      self.file = file
      self.reason = reason
      self.document = document
    }
  }

  /// A file that could not be added.
  public struct Failure: Sendable {
    /// The file's path.
    public let file: String
    /// Why, and what to do.
    public let error: FolioError

    package init(file: String, error: FolioError) {
      self.file = file
      self.error = error
    }
  }

  /// The documents that were finished, or were paused on the way, in the order in which they were queued.
  public package(set) var added: [Document] = []
  /// The files that needed no work.
  public package(set) var skipped: [Skipped] = []
  /// The files that could not be added.
  public package(set) var failed: [Failure] = []

  package init() {}
}
