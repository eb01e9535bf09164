import FolioValues

/// Every change to the schema, in order. The file's `user_version` counts those applied.
enum Migrations {
  static let all: [(name: String, sql: String)] = [
    ("first release", RecordSchema.tables + IndexSchema.tables + ReadingSchema.tables + SyncSchema.tables),
    (
      "terms of a long document that is not yet indexed",
      """
      CREATE TABLE draft_terms (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        ordinal INTEGER NOT NULL,
        terms TEXT NOT NULL,
        UNIQUE (document, ordinal)
      );
      """
    ),
    (
      "blocks, and the versions of the readers and the analyzer",
      """
      ALTER TABLE documents ADD COLUMN encoding TEXT;
      ALTER TABLE documents ADD COLUMN reader INTEGER NOT NULL DEFAULT 1;
      ALTER TABLE documents ADD COLUMN omissions TEXT;
      ALTER TABLE indexes ADD COLUMN analyzer INTEGER NOT NULL DEFAULT 1;
      ALTER TABLE indexes ADD COLUMN language TEXT;
      ALTER TABLE pages ADD COLUMN blocks BLOB;
      ALTER TABLE pages ADD COLUMN recognized INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE draft_pages ADD COLUMN blocks BLOB;
      ALTER TABLE draft_pages ADD COLUMN recognized INTEGER NOT NULL DEFAULT 0;
      """
    ),
    ("recognised pages", LibraryFile.recognitionTable),
    ("links and editions", LinkSchema.tables),
  ]

  static func apply(to connection: Connection, isNew: Bool, upTo target: Int = all.count) throws {
    let found = try version(of: connection)
    guard found > 0 || isNew else {
      throw FolioError(.corrupt, "The library's file is empty.", next: "Put it back from a backup.")
    }
    guard found < target else { return }
    try connection.transaction("BEGIN IMMEDIATE") {
      // Another process may have migrated it while this one waited.
      for migration in all.prefix(target).dropFirst(try version(of: connection)) {
        try connection.script(migration.sql)
      }
      try connection.script("PRAGMA user_version = \(target)")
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
