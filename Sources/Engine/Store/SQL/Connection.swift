import CSQLCipher
import FolioCore
import FolioSecrets
import FolioValues
import Foundation

/// One open SQLCipher connection. Not thread-safe: `LibraryFile` lends it to one closure at a time.
package final class Connection {
  let handle: OpaquePointer
  private var statements: [String: Statement] = [:]

  /// Long enough for another process to index the keywords of the largest document, which is one transaction.
  private static let patience: Int32 = 600_000

  init(path: String, key: [UInt8], create: Bool) throws {
    var opened: OpaquePointer?
    let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0)
    let status = sqlite3_open_v2(path, &opened, flags, nil)
    guard status == SQLITE_OK, let opened else {
      sqlite3_close_v2(opened)
      throw Self.error(status, message: String(cString: sqlite3_errstr(status)))
    }
    handle = opened
    sqlite3_busy_timeout(handle, Self.patience)
    let rawKey = Self.rawKey(key)
    try check(sqlite3_key(handle, rawKey, Int32(rawKey.utf8.count)))
    guard try value("PRAGMA cipher_version", as: \.text) != nil, sqlite3_compileoption_used("ENABLE_FTS5") == 1 else {
      throw FolioError(
        .unsupported, "The SQLite library in use is not SQLCipher 4 with FTS5.", next: "Install Folio again.",
        remedy: .reinstall)
    }
    try script(
      """
      PRAGMA cipher_log_level = NONE; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;
      """)
    #if canImport(Darwin)
      // There, a plain fsync lets the drive reorder writes, and a power cut in a checkpoint could damage the file.
      try script("PRAGMA checkpoint_fullfsync = ON")
    #endif
    try KeywordIndex.registerFunctions(on: self)
  }

  deinit {
    statements.removeAll()
    sqlite3_close_v2(handle)
  }

  /// A key in this form needs no derivation, which is what makes opening quick.
  static func rawKey(_ key: [UInt8]) -> String { "x'\(key.hexadecimal)'" }

  package var lastInsertedRow: Int { Int(sqlite3_last_insert_rowid(handle)) }
  package var changedRows: Int { Int(sqlite3_changes(handle)) }

  /// Runs statements that take no values.
  package func script(_ sql: String) throws {
    try check(sqlite3_exec(handle, sql, nil, nil, nil))
  }

  package func execute(_ sql: String, _ values: [any SQLValue] = []) throws {
    try forEachRow(sql, values) { _ in }
  }

  package func forEachRow(_ sql: String, _ values: [any SQLValue] = [], _ body: (Row) throws -> Void) throws {
    // Taken out of the cache while it runs, so that the body may run the same SQL.
    let statement = try statements.removeValue(forKey: sql) ?? Statement(sql, on: self)
    defer {
      statement.reset()
      statements[sql] = statement
    }
    for (index, value) in values.enumerated() { try check(value.bind(to: statement, at: Int32(index + 1))) }
    while true {
      let status = sqlite3_step(statement.handle)
      guard status == SQLITE_ROW else { return try check(status == SQLITE_DONE ? SQLITE_OK : status) }
      try body(Row(handle: statement.handle))
    }
  }

  package func rows<Value>(_ sql: String, _ values: [any SQLValue] = [], _ make: (Row) throws -> Value) throws
    -> [Value]
  {
    var result: [Value] = []
    try forEachRow(sql, values) { result.append(try make($0)) }
    return result
  }

  /// The first column of the first row, or nil where there is no row or the column is NULL.
  package func value<Value>(_ sql: String, _ values: [any SQLValue] = [], as read: (Row.Column) -> Value) throws
    -> Value?
  {
    try rows(sql, values) { $0[0].isNull ? nil : read($0[0]) }.first ?? nil
  }

  func transaction<Value>(_ begin: String, _ body: () throws -> Value) throws -> Value {
    try script(begin)
    return try committing(body)
  }

  /// Runs `body` in the transaction that has begun, and ends that.
  func committing<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      let value = try body()
      try script("COMMIT")
      return value
    } catch {
      rollBack()
      throw error
    }
  }

  func rollBack() {
    // Some failures, such as a full disk, have rolled back already.
    if sqlite3_get_autocommit(handle) == 0 { sqlite3_exec(handle, "ROLLBACK", nil, nil, nil) }
  }

  /// Begins a writing transaction. False if another connection still writes after `milliseconds`.
  func beginWriting(within milliseconds: Int32 = patience) throws -> Bool {
    sqlite3_busy_timeout(handle, milliseconds)
    defer { sqlite3_busy_timeout(handle, Self.patience) }
    let status = sqlite3_exec(handle, "BEGIN IMMEDIATE", nil, nil, nil)
    if status & 0xFF == SQLITE_BUSY { return false }
    try check(status)
    return true
  }

  /// Lets `stop` interrupt a long statement.
  func stoppable<Value>(by stop: StopSignal, _ body: () throws -> Value) throws -> Value {
    let isStopped: @convention(c) (UnsafeMutableRawPointer?) -> Int32 = { signal in
      signal.map { Unmanaged<StopSignal>.fromOpaque($0).takeUnretainedValue().isStopped } == true ? 1 : 0
    }
    sqlite3_progress_handler(handle, 100, isStopped, Unmanaged.passUnretained(stop).toOpaque())
    defer { withExtendedLifetime(stop) { sqlite3_progress_handler(handle, 0, nil, nil) } }
    do {
      return try body()
    } catch {
      try stop.check()
      throw error
    }
  }

  /// Moves the log into the file and empties it. False where it gave way to another connection.
  func emptyLog(within milliseconds: Int32) -> Bool {
    sqlite3_busy_timeout(handle, milliseconds)
    defer { sqlite3_busy_timeout(handle, Self.patience) }
    return sqlite3_wal_checkpoint_v2(handle, nil, SQLITE_CHECKPOINT_TRUNCATE, nil, nil) == SQLITE_OK
  }

  /// Leaves the empty log and its index in place on closing, where there may be no room to make them again.
  func keepLogFiles() {
    var keep: Int32 = 1
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_PERSIST_WAL, &keep)
  }

  func check(_ status: Int32) throws {
    guard status != SQLITE_OK else { return }
    let isFull = status & 0xFF == SQLITE_IOERR && [ENOSPC, EDQUOT, EFBIG].contains(sqlite3_system_errno(handle))
    throw Self.error(isFull ? SQLITE_FULL : status, message: String(cString: sqlite3_errmsg(handle)))
  }

  /// SQLite's messages name tables and columns, never bound values.
  private static func error(_ status: Int32, message: String) -> FolioError {
    switch status & 0xFF {
    case SQLITE_FULL: FolioError(POSIXError(.ENOSPC))
    case SQLITE_NOTADB, SQLITE_CORRUPT:
      FolioError(
        .corrupt, "The library cannot be read: \(message).", next: "Check the installation and its libraries.",
        remedy: .checkInstallation)
    case SQLITE_BUSY: .libraryBusy
    default:
      FolioError(
        .failed, "The library reported: \(message).", next: "Check the installation and its libraries.",
        remedy: .checkInstallation)
    }
  }
}
