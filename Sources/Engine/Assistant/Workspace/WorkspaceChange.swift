import Foundation

/// One change to the workspace, which can be undone.
public struct WorkspaceChange: Sendable, Hashable, Identifiable {
  /// Names the change to `Workspace.undo`.
  public let id: String
  /// When it was made.
  public let date: Date
  /// What was done, as a sentence.
  public let summary: String
  /// The file that it made or changed.
  public let path: String
  /// What the person should know besides, such as that a notification could not be scheduled.
  public internal(set) var warning: String?
  package let sources: [DocumentSource]
}

/// A deleted file that can be restored.
public struct TrashedFile: Sendable, Hashable, Identifiable {
  /// When it was deleted.
  public let deleted: Date
  let batch: String
  let place: WorkspacePath
  package let sources: [DocumentSource]

  /// Tells apart deleted files that had the same path.
  public var id: String { "\(batch)/\(path)" }
  /// Where it was.
  public var path: String { place.description }
}

/// A change that is worked out and not yet made, so that consent can be asked for exactly what will happen.
struct Proposal: Sendable {
  struct Edit: Sendable, Codable {
    let path: String
    /// Nil where there is no file.
    let before: Data?
    let after: Data?
  }

  var summary: String
  /// The first is the one that the change is known by. A move writes before it deletes.
  let edits: [Edit]
}
