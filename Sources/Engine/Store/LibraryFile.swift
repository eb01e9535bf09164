import FolioCore
import FolioValues
import Foundation

/// One library's encrypted file. A connection exists only inside a `read` or `write` closure.
package final class LibraryFile: Sendable {
  package let url: URL
  let indexCache: IndexCache = IndexCache()
  let space: DiskSpace
  // Two connections over a write-ahead log, so that questions never wait for indexing.
  private let writer: Locked<Connection>
  private let reader: Locked<Connection>

  package init(url: URL, key: [UInt8], create: Bool) throws {
    self.url = url
    space = DiskSpace(folder: url.deletingLastPathComponent())
    if !FileManager.default.fileExists(atPath: url.path + "-shm") { space.makeRoomForLogIndex() }
    let writer = try Connection(path: url.path, key: key, create: create)
    if create {
      chmod(url.path, 0o600)
      try writer.script("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;")
    }
    try Migrations.apply(to: writer, isNew: create)
    let reader = try Connection(path: url.path, key: key, create: false)
    // Decrypted pages, in KB. The default is too few for the common words of a large library's keyword index.
    try reader.script("PRAGMA cache_size = -16000")
    for connection in [writer, reader] {
      try connection.script("PRAGMA journal_size_limit = \(8 << 20)")
      if space.isTight { connection.keepLogFiles() }
    }
    self.writer = Locked(writer)
    self.reader = Locked(reader)
  }

  /// Runs `body` on one snapshot of the library. Blocks.
  func read<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    try reader.withLock { try transaction("BEGIN", on: $0, body) }
  }

  /// Runs `body` in one transaction. Blocks.
  func write<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    try writer.withLock {
      try transaction("BEGIN IMMEDIATE", on: $0) { connection in
        let before = try size(on: connection)
        let value = try body(connection)
        // A log that cannot be moved into the file is never emptied, and then nothing could be removed.
        let after = try size(on: connection)
        if after > before { try space.require(after - DiskSpace.size(of: url)) }
        return value
      }
    }
  }

  /// Like `write`, for a deletion: it hands the freed pages back to the system, and works on a full disk.
  func shrink<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    try space.spendReserveIfNeeded()
    return try writer.withLock { connection in
      defer { if space.isTight { connection.emptyLog() } }
      return try transaction("BEGIN IMMEDIATE", on: connection) { connection in
        let value = try body(connection)
        try connection.script("PRAGMA incremental_vacuum")
        return value
      }
    }
  }

  /// Leaves no earlier version of any page in the log.
  package func emptyLog() { writer.withLock { $0.emptyLog() } }

  /// Since this process opened the library, another may have deleted it, or a newer Folio migrated it.
  private func transaction<Value>(_ begin: String, on connection: Connection, _ body: (Connection) throws -> Value)
    throws -> Value
  {
    guard access(url.path, F_OK) == 0 else {
      throw FolioError(
        .notFound, "The library has been deleted.", next: "Choose another library.", remedy: .listLibraries)
    }
    return try connection.transaction(begin) {
      try Migrations.version(of: connection)
      return try body(connection)
    }
  }

  private func size(on connection: Connection) throws -> Int {
    // SQLCipher 4's page size, which is part of the file format.
    4096 * (try connection.value("PRAGMA page_count", as: \.int) ?? 0)
  }
}
