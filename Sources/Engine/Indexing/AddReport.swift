import FolioCore
import FolioStore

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
  }

  /// A file that could not be added.
  public struct Failure: Sendable {
    /// The file's path.
    public let file: String
    /// Why, and what to do.
    public let error: FolioError
  }

  /// The documents that were finished, or were paused on the way, in the order in which they were queued.
  public internal(set) var added: [Document] = []
  /// The files that needed no work.
  public internal(set) var skipped: [Skipped] = []
  /// The files that could not be added.
  public internal(set) var failed: [Failure] = []

  package init() {}
}
