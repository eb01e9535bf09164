import FolioCore
import FolioSecrets
import FolioValues
import Foundation

/// Copies the rows that can be read from a damaged library's file into a new one with the same schema.
final class RowCopier {
  typealias File = (url: URL, key: SealingKey)

  /// A page holds fewer rows than this, so after so many failures in a row the table has ended.
  private static let longestGap: Int = 1_000
  /// Tables with no rowid, which are copied by the rows that they belong to.
  private static let owners: [String: (column: String, table: String)] = [
    "tags": ("document", "documents"), "history_sources": ("entry", "history"),
  ]

  private let source: File
  private let destination: File
  private let stop: StopSignal
  private let fresh: Connection
  /// Of no more use once it has met a page that fails authentication.
  private var attached: Connection?

  /// Makes the new file, in the old one's version of the schema.
  init(from source: File, to destination: File, stop: StopSignal) throws {
    (self.source, self.destination, self.stop) = (source, destination, stop)
    fresh = try Connection(path: destination.url.path, key: destination.key.bytes, create: true)
    try LibraryFile.prepareNewFile(at: destination.url, on: fresh)
    guard let version = try attempt({ try $0.value("PRAGMA old.user_version", as: \.int) ?? 0 }), version > 0 else {
      throw FolioError(
        .corrupt, "The start of the library's file is damaged, and nothing can be read without it.",
        next: "Put the library back from a backup.")
    }
    try Migrations.apply(to: fresh, isNew: true, upTo: min(version, Migrations.all.count))
    attached = nil
  }

  /// In the order in which they were made, so each comes after those that it belongs to.
  func tables() throws -> [String] {
    try fresh.rows(
      """
      SELECT name FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*'
        AND name IN (SELECT name FROM pragma_table_list WHERE type = 'table') ORDER BY rowid
      """
    ) { $0[0].text }
  }

  func documents() throws -> [(key: Int, id: String, origin: String)] {
    try fresh.rows("SELECT key, id, origin FROM documents WHERE stage = 'stored'") {
      ($0[0].int, $0[1].text, $0[2].text)
    }
  }

  /// Copies all of these rows, or none.
  func copy(_ table: String, where condition: String) throws -> Bool {
    try attempt { connection -> Void in
      // A damaged library may have an earlier release's columns.
      let columns = try connection.rows(
        "SELECT name FROM pragma_table_info(?1, 'main') WHERE name IN (SELECT name FROM pragma_table_info(?1, 'old'))",
        [table]
      ) { "\"\($0[0].text)\"" }
      let list = columns.isEmpty ? "rowid" : columns.joined(separator: ", ")
      try connection.script(
        "INSERT OR IGNORE INTO main.\(table) (\(list)) SELECT \(list) FROM old.\(table) WHERE \(condition)")
    }
      != nil
  }

  /// Copies every row that can be read. False if there were others.
  func copyAll(of table: String) throws -> Bool {
    guard try !copy(table, where: "1") else { return true }
    if let owner = Self.owners[table] {
      for key in try fresh.rows("SELECT key FROM \(owner.table)", [], { $0[0].int }) {
        _ = try copy(table, where: "\(owner.column) = \(key)")
      }
      return false
    }
    var (row, failures) = (1, 0)
    while failures < Self.longestGap {
      let next = try attempt {
        try $0.rows("SELECT rowid FROM old.\(table) WHERE rowid >= ? LIMIT 1", [row]) { $0[0].int }
      }
      guard next?.isEmpty != true else { break }
      if let found = next?.first { _ = try copy(table, where: "rowid = \(found)") }
      (row, failures) = ((next?.first ?? row) + 1, next == nil ? failures + 1 : 0)
    }
    return false
  }

  /// Deletes what belongs to a row that was lost. An answer that lacks one of its sources could show too much.
  func removeOrphans() throws {
    try fresh.script(
      """
      DELETE FROM history WHERE key NOT IN (SELECT entry FROM history_sources)
        OR key IN (SELECT entry FROM history_sources WHERE document NOT IN (SELECT key FROM documents));
      DELETE FROM history_sources WHERE entry NOT IN (SELECT key FROM history);
      """)
    for table in try tables() {
      let sql = "SELECT 1 FROM pragma_table_info(?) WHERE name = 'document'"
      guard try fresh.value(sql, [table], as: \.bool) == true else { continue }
      try fresh.script("DELETE FROM \(table) WHERE document NOT IN (SELECT key FROM documents)")
    }
  }

  /// Nil where the work met damage.
  private func attempt<Value>(_ work: (Connection) throws -> Value) throws -> Value? {
    do {
      let connection = try attached ?? attach()
      attached = connection
      return try connection.stoppable(by: stop) { try work(connection) }
    } catch let error as FolioError where error.code == .corrupt || error.code == .failed {
      attached = nil
      return nil
    }
  }

  private func attach() throws -> Connection {
    let connection = try Connection(path: destination.url.path, key: destination.key.bytes, create: false)
    // With a writable schema, SQLite opens a file that is shorter than its header says.
    try connection.script("PRAGMA foreign_keys = OFF; PRAGMA writable_schema = ON")
    try connection.execute("ATTACH DATABASE ? AS old KEY ?", [source.url.path, Connection.rawKey(source.key.bytes)])
    return connection
  }
}
