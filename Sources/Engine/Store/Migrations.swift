import FolioValues

/// Every change to the schema, in order. The file's `user_version` counts those applied.
enum Migrations {
  static let all: [(name: String, sql: String)] = [
    ("first release", RecordSchema.tables + IndexSchema.tables + ReadingSchema.tables + SyncSchema.tables)
  ]

  static func apply(to connection: Connection, isNew: Bool) throws {
    let found = try version(of: connection)
    guard found > 0 || isNew else {
      throw FolioError(.corrupt, "The library's file is empty.", next: "Put it back from a backup.")
    }
    guard found < all.count else { return }
    try connection.transaction("BEGIN IMMEDIATE") {
      // Another process may have migrated it while this one waited.
      for migration in all.dropFirst(try version(of: connection)) { try connection.script(migration.sql) }
      try connection.script("PRAGMA user_version = \(all.count)")
    }
  }

  /// Throws for a schema that this release does not know.
  @discardableResult
  static func version(of connection: Connection) throws -> Int {
    let version = try connection.value("PRAGMA user_version", as: \.int) ?? 0
    guard (0...all.count).contains(version) else {
      throw FolioError(
        .newerFormat, "The library was written by a newer Folio, and has been left as it is.", next: "Update Folio.")
    }
    return version
  }
}
