import CSQLCipher

/// A prepared statement.
package final class Statement {
  let handle: OpaquePointer?

  init(_ sql: String, on connection: Connection) throws {
    var prepared: OpaquePointer?
    try connection.check(sqlite3_prepare_v2(connection.handle, sql, -1, &prepared, nil))
    handle = prepared
  }

  deinit { sqlite3_finalize(handle) }

  func reset() {
    sqlite3_reset(handle)
    sqlite3_clear_bindings(handle)
  }
}

/// A value that is bound to a `?`, and so never read as SQL.
package protocol SQLValue {
  func bind(to statement: Statement, at index: Int32) -> Int32
}

/// SQLITE_TRANSIENT, a macro that Swift cannot import: SQLite copies the bytes.
private var copied: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

extension Int: SQLValue {
  package func bind(to statement: Statement, at index: Int32) -> Int32 {
    sqlite3_bind_int64(statement.handle, index, Int64(self))
  }
}

extension Bool: SQLValue {
  package func bind(to statement: Statement, at index: Int32) -> Int32 { (self ? 1 : 0).bind(to: statement, at: index) }
}

extension Double: SQLValue {
  package func bind(to statement: Statement, at index: Int32) -> Int32 {
    sqlite3_bind_double(statement.handle, index, self)
  }
}

extension String: SQLValue {
  package func bind(to statement: Statement, at index: Int32) -> Int32 {
    sqlite3_bind_text64(statement.handle, index, self, UInt64(utf8.count), copied, UInt8(SQLITE_UTF8))
  }
}

extension [UInt8]: SQLValue {
  package func bind(to statement: Statement, at index: Int32) -> Int32 {
    isEmpty
      ? sqlite3_bind_zeroblob(statement.handle, index, 0)
      : sqlite3_bind_blob64(statement.handle, index, self, UInt64(count), copied)
  }
}

extension Optional: SQLValue where Wrapped: SQLValue {
  package func bind(to statement: Statement, at index: Int32) -> Int32 {
    self?.bind(to: statement, at: index) ?? sqlite3_bind_null(statement.handle, index)
  }
}
