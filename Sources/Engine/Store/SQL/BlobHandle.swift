import CSQLCipher

/// Reads parts of one column's values. Only the pages that hold the part are decrypted.
final class BlobHandle {
  private let table: String
  private let column: String
  private let connection: Connection
  private var handle: OpaquePointer?
  private var row: Int?

  init(_ column: String, of table: String, on connection: Connection) {
    (self.table, self.column, self.connection) = (table, column, connection)
  }

  deinit { sqlite3_blob_close(handle) }

  /// Fills `bytes`, or returns false where the value is too short.
  func read(into bytes: inout [UInt8], from offset: Int, ofRow row: Int) throws -> Bool {
    if self.row != row {
      self.row = nil
      try connection.check(
        handle == nil
          ? sqlite3_blob_open(connection.handle, "main", table, column, Int64(row), 0, &handle)
          : sqlite3_blob_reopen(handle, Int64(row)))
      self.row = row
    }
    guard offset + bytes.count <= sqlite3_blob_bytes(handle) else { return false }
    let count = Int32(bytes.count)
    try connection.check(sqlite3_blob_read(handle, &bytes, count, Int32(offset)))
    return true
  }
}
