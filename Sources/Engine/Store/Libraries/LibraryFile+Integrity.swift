import FolioCore
import FolioSecrets
import FolioValues

extension LibraryFile {
  /// Each query gives the names of documents that have the fault.
  private static let documentFaults: [(fault: String, sql: String)] = [
    ("has no index", "askable AND key NOT IN (SELECT document FROM indexes)"),
    ("lacks pages", "askable AND page_count != (SELECT count(*) FROM pages WHERE document = key)"),
    (
      "lacks keywords",
      """
      (SELECT passage_count FROM indexes WHERE document = key)
        != (SELECT count(*) FROM keywords WHERE rowid >= key << 32 AND rowid < (key + 1) << 32)
      """
    ),
    (
      "lacks vectors",
      """
      key IN (SELECT document FROM indexes AS i WHERE embedder IS NOT NULL AND passage_count
        != (SELECT total(count) FROM vectors WHERE revision = i.revision AND embedder = i.embedder))
      """
    ),
  ]

  /// What is wrong with the library, as sentences. It reads and authenticates every page of the file.
  package func faults(stop: StopSignal) throws -> [String] {
    do {
      let structural = try read { connection in
        try connection.stoppable(by: stop) {
          try connection.rows("PRAGMA integrity_check(1)") { $0[0].text }.filter { $0 != "ok" }.map { _ in
            "Part of the file is damaged."
          }
            + connection.rows("PRAGMA foreign_key_check") { "The table \($0[0].text) has rows that belong to nothing." }
            .prefix(1)
        }
      }
      guard structural.isEmpty else { return structural }
      return try read { connection in
        try Self.documentFaults.flatMap { fault, sql in
          try connection.rows("SELECT name FROM documents WHERE stage = 'stored' AND \(sql)") {
            "\($0[0].text) \(fault)."
          }
        } + Self.changedOriginals(on: connection, stop: stop).map { "The stored original of \($0) has changed." }
      }
    } catch let error as FolioError where error.code == .corrupt || error.code == .failed {
      return ["Part of the file is damaged."]
    }
  }

  private static func changedOriginals(on connection: Connection, stop: StopSignal) throws -> [String] {
    try connection.rows(
      "SELECT key, name, hash FROM documents WHERE stage = 'stored' AND (askable OR failure_code IS NULL)"
    ) { document in
      let hasher = try SHA256Hasher()
      try connection.forEachRow("SELECT bytes FROM originals WHERE document = ? ORDER BY part", [document[0].int]) {
        try stop.check()
        try hasher.update($0[0].buffer)
      }
      return try hasher.finish() == document[2].text ? nil : document[1].text
    }.compactMap { $0 }
  }
}
