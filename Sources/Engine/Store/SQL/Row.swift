import CSQLCipher

/// The current row of a query. Valid only inside the closure that receives it.
package struct Row {
  package struct Column {
    let handle: OpaquePointer?
    let index: Int32

    package var isNull: Bool { sqlite3_column_type(handle, index) == SQLITE_NULL }
    package var int: Int { Int(sqlite3_column_int64(handle, index)) }
    package var bool: Bool { int != 0 }
    package var double: Double { sqlite3_column_double(handle, index) }
    package var text: String { String(decoding: buffer, as: UTF8.self) }
    package var bytes: [UInt8] { Array(buffer) }
    package var optionalInt: Int? { isNull ? nil : int }
    package var optionalText: String? { isNull ? nil : text }

    var buffer: UnsafeRawBufferPointer {
      let start = sqlite3_column_blob(handle, index)
      return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(handle, index)))
    }
  }

  let handle: OpaquePointer?

  package subscript(index: Int32) -> Column { Column(handle: handle, index: index) }
}
