import FolioCore
import FolioSecrets
import FolioValues
import Foundation

/// One library's encrypted file. A connection exists only inside a `read` or `write` closure, or a `LibrarySnapshot`.
package final class LibraryFile: Sendable {
  /// In milliseconds: how long a write waits before it says for whom, and how long one that need not happen waits.
  private static let silentWait: Int32 = 1_000
  private static let briefWait: Int32 = 50
  private static let mostIdleReaders: Int = 2

  package let url: URL
  let key: SealingKey
  let indexCache: IndexCache = IndexCache()
  let space: DiskSpace
  package let notice: @Sendable (String) -> Void
  // Over a write-ahead log, readers wait neither for the writer nor for each other.
  private let writer: Locked<Connection>
  private let idleReaders: Locked<[Connection]> = Locked([])
  /// True while a snapshot keeps deleted pages in the log.
  private let logAwaitsEmptying: Locked<Bool> = Locked(false)

  private var writerRecord: URL { URL(fileURLWithPath: url.path + "-writer", isDirectory: false) }

  /// `notice` is told when a call has to wait for another process.
  package init(url: URL, key: SealingKey, create: Bool, notice: @escaping @Sendable (String) -> Void = { _ in }) throws
  {
    self.url = url
    self.key = key
    self.notice = notice
    space = DiskSpace(folder: url.deletingLastPathComponent())
    if !FileManager.default.fileExists(atPath: url.path + "-shm") { space.makeRoomForLogIndex() }
    let writer = try Connection(path: url.path, key: key.bytes, create: create)
    if create { try Self.prepareNewFile(at: url, on: writer) }
    try Migrations.apply(to: writer, isNew: create)
    try writer.script("PRAGMA journal_size_limit = \(8 << 20)")
    if space.isTight { writer.keepLogFiles() }
    self.writer = Locked(writer)
  }

  static func prepareNewFile(at url: URL, on connection: Connection) throws {
    chmod(url.path, 0o600)
    try connection.script("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;")
  }

  /// Runs `body` on one snapshot of the library. Blocks.
  func read<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    let connection = try beginReading()
    defer { endReading(connection) }
    return try body(connection)
  }

  /// Lends a connection that sees the library as it is now, until `endReading`.
  func beginReading() throws -> Connection {
    let connection = try takeReader()
    try connection.script("BEGIN")
    try Migrations.version(of: connection)
    return connection
  }

  func endReading(_ connection: Connection) {
    connection.rollBack()
    logAwaitsEmptying.withLock { if $0 { $0 = !connection.emptyLog(within: 0) } }
    idleReaders.withLock { if $0.count < Self.mostIdleReaders { $0.append(connection) } }
  }

  /// Runs `body` in one transaction. Blocks.
  func write<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    try writer.withLock { connection in
      try beginWriting(on: connection)
      return try committing(on: connection) { try growing(on: connection, body) }
    }
  }

  /// Like `write`, for what an answer must not wait for. False if it did not run, as another writer is at work.
  func writeIfFree(_ body: (Connection) throws -> Void) throws -> Bool {
    let connection = try takeReader()
    defer { endReading(connection) }
    guard try connection.beginWriting(within: Self.briefWait) else { return false }
    try committing(on: connection) { try growing(on: connection, body) }
    return true
  }

  /// Like `write`, for a deletion: it hands the freed pages back to the system, and works on a full disk.
  func shrink<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    try space.spendReserveIfNeeded()
    return try writer.withLock { connection in
      defer { if space.isTight { _ = connection.emptyLog(within: 4 * Self.briefWait) } }
      try beginWriting(on: connection)
      return try committing(on: connection) {
        let value = try body(connection)
        try connection.script("PRAGMA incremental_vacuum")
        return value
      }
    }
  }

  /// Leaves no earlier version of any page in the log. It gives way to a reader, and is then done when that ends.
  package func emptyLog() {
    let isEmpty = writer.withLock { $0.emptyLog(within: Self.briefWait) }
    logAwaitsEmptying.withLock { $0 = !isEmpty }
  }

  private func takeReader() throws -> Connection {
    try checkPresent()
    if let idle = idleReaders.withLock({ $0.popLast() }) { return idle }
    let reader = try Connection(path: url.path, key: key.bytes, create: false)
    // Decrypted pages, in KB. The default is too few for the common words of a large library's keyword index.
    try reader.script("PRAGMA cache_size = -16000; PRAGMA journal_size_limit = \(8 << 20)")
    if space.isTight { reader.keepLogFiles() }
    return reader
  }

  private func beginWriting(on connection: Connection) throws {
    try checkPresent()
    guard try !connection.beginWriting(within: Self.silentWait) else { return }
    LockHolder.waitingNotice(recordedIn: writerRecord, work: "writing to the library").map(notice)
    guard try connection.beginWriting() else { throw FolioError.libraryBusy }
  }

  private func committing<Value>(on connection: Connection, _ body: () throws -> Value) throws -> Value {
    LockHolder.record(in: writerRecord)
    defer { unlink(writerRecord.path) }
    return try connection.committing {
      // Since this process opened the library, a newer Folio may have migrated it.
      try Migrations.version(of: connection)
      return try body()
    }
  }

  private func growing<Value>(on connection: Connection, _ body: (Connection) throws -> Value) throws -> Value {
    let before = try size(on: connection)
    let value = try body(connection)
    // A log that cannot be moved into the file is never emptied, and then nothing could be removed.
    let after = try size(on: connection)
    if after > before { try space.require(after - DiskSpace.size(of: url)) }
    return value
  }

  private func checkPresent() throws {
    guard access(url.path, F_OK) != 0 else { return }
    throw FolioError(
      .notFound, "The library has been deleted.", next: "Choose another library.", remedy: .listLibraries)
  }

  private func size(on connection: Connection) throws -> Int {
    // SQLCipher 4's page size, which is part of the file format.
    4096 * (try connection.value("PRAGMA page_count", as: \.int) ?? 0)
  }
}
