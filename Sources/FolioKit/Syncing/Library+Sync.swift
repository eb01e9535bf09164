import FolioCore
import FolioStore
import Foundation

extension Library {
  /// Nil while sync is off, as it is at first.
  public func syncStatus() async throws -> SyncStatus? {
    try await offload { [file, id] _ in try file.syncMembership(ofLibrary: id) }.map {
      SyncStatus(folder: URL(fileURLWithPath: $0.folder, isDirectory: true), code: $0.code, lastSynced: $0.synced)
    }
  }

  /// Turns sync on, and syncs. Give the `code` of a device that syncs already, or nil on the first device.
  /// Where sync is on, nil keeps the code and only moves the folder.
  @discardableResult
  public func startSyncing(through folder: URL, code: String? = nil) async throws -> SyncReport {
    try await offload { [file, id] stop in
      let old = try file.syncMembership(ofLibrary: id)
      let membership = SyncMembership(
        folder: folder.standardizedFileURL.path, code: try ((code ?? old?.code).map(SyncCode.init) ?? SyncCode()).text,
        device: old?.device ?? [UInt8].random(count: 8).hexadecimal, synced: old?.synced)
      let synchronizer = try Synchronizer(file: file, membership: membership)
      try file.setSyncMembership(membership, ofLibrary: id)
      return try synchronizer.run(at: Date(), stop: stop)
    }
  }

  /// Exchanges document details, reading positions, highlights and history with the other devices.
  @discardableResult
  public func sync() async throws -> SyncReport { try await sync(at: Date()) }

  /// Turns sync off and forgets the code. The library and the folder keep what they have.
  public func stopSyncing() async throws {
    try await offload { [file, id] _ in try file.setSyncMembership(nil, ofLibrary: id) }
  }

  package func sync(at date: Date) async throws -> SyncReport {
    try await offload { [file, id] stop in
      guard let membership = try file.syncMembership(ofLibrary: id) else { throw FolioError.syncIsOff }
      return try Synchronizer(file: file, membership: membership).run(at: date, stop: stop)
    }
  }
}

extension FolioError {
  package static let syncIsOff: FolioError = FolioError(
    .notFound, "Sync is off for this library.", next: "Turn it on.", remedy: .startSync)
}
