import Foundation

/// Where a library syncs, and as which device. It is kept in the library, so the code is encrypted and goes with it.
package struct SyncMembership: Sendable {
  package let folder: String
  package let code: String
  package let device: String
  package var synced: Date?

  package init(folder: String, code: String, device: String, synced: Date? = nil) {
    self.folder = folder
    self.code = code
    self.device = device
    self.synced = synced
  }
}

extension LibraryFile {
  package func syncMembership(ofLibrary id: String) throws -> SyncMembership? {
    try read { connection in
      try connection.rows("SELECT folder, code, device, synced FROM sync_membership WHERE library = ?", [id]) {
        SyncMembership(
          folder: $0[0].text, code: $0[1].text, device: $0[2].text,
          synced: $0[3].isNull ? nil : Date(timeIntervalSince1970: $0[3].double))
      }.first
    }
  }

  package func setSyncMembership(_ membership: SyncMembership?, ofLibrary id: String) throws {
    try write { connection in
      try connection.execute("DELETE FROM sync_membership")
      guard let membership else { return }
      try connection.execute(
        "INSERT INTO sync_membership VALUES (?, ?, ?, ?, ?)",
        [id, membership.folder, membership.code, membership.device, membership.synced?.timeIntervalSince1970])
    }
  }

  package func noteSync(at date: Date) throws {
    try write { try $0.execute("UPDATE sync_membership SET synced = ?", [date.timeIntervalSince1970]) }
  }
}
