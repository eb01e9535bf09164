/// Such as `SQLCipher 4.6.1 community, on SQLite 3.46.1`. It throws if the library in use cannot do Folio's work.
package func storageEngineVersion() throws -> String {
  let connection = try Connection(path: ":memory:", key: [UInt8](repeating: 0, count: 32), create: true)
  let cipher = try connection.value("PRAGMA cipher_version", as: \.text) ?? ""
  return "SQLCipher \(cipher), on SQLite \(try connection.value("SELECT sqlite_version()", as: \.text) ?? "")"
}
