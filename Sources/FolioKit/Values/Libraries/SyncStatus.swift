import Foundation

/// How a library syncs.
public struct SyncStatus: Sendable, Hashable {
  /// The folder that the devices share.
  public let folder: URL
  /// What another device needs in order to join. Whoever has it and the folder can read all that is synced.
  public let code: String
  /// When this device last synced.
  public let lastSynced: Date?

  package init(folder: URL, code: String, lastSynced: Date?) {
    self.folder = folder
    self.code = code
    self.lastSynced = lastSynced
  }
}
