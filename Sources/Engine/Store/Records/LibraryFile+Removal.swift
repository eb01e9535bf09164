import FolioCore
import FolioValues

extension LibraryFile {
  /// What a large document is mostly made of, and how many rows of each make about a megabyte.
  private static let bulk: [(table: String, owner: String, rows: Int)] = [
    ("originals", "document = ?1", 1), ("draft_pages", "document = ?1", 200), ("pages", "document = ?1", 200),
    ("draft_terms", "document = ?1", 1_000),
    ("vectors", "revision IN (SELECT revision FROM indexes WHERE document = ?1)", 8),
  ]

  /// The documents go out of sight together. Their rows then go in small steps, which `tidy` finishes after a stop.
  package func remove(_ ids: [String], stop: StopSignal = StopSignal()) throws {
    guard !ids.isEmpty else { return }
    try takeInWaitingHistory()
    defer { space.fillReserve() }
    let keys = try shrink { connection in
      try ids.flatMap { id in
        try connection.rows(
          """
          UPDATE documents SET stage = 'removing', askable = 0 WHERE stage = 'stored'
            AND (id = ?1 OR replaces = (SELECT key FROM documents WHERE id = ?1 AND stage = 'stored')) RETURNING key
          """, [id]
        ) { $0[0].int }
      }
    }
    for key in keys { try discard(unfinished: key, stop: stop) }
    try purgeKeywords(stop: stop)
    emptyLog()
  }

  /// Takes away what stopped copies and removals left behind.
  package func tidy(stop: StopSignal) throws {
    let left = try read {
      try $0.rows("SELECT key FROM documents WHERE stage IN ('copying', 'removing')") { $0[0].int }
    }
    for key in left {
      guard let lease = try leaseIfFree(key) else { continue }
      defer { lease.release() }
      try discard(unfinished: key, stop: stop)
    }
    if try purgeKeywords(stop: stop) || !left.isEmpty { emptyLog() }
  }

  /// Deletes a document that is half copied or half removed, and leaves any other alone.
  package func discard(unfinished key: Int, purgingTerms: Bool = true, stop: StopSignal = StopSignal()) throws {
    defer { space.fillReserve() }
    var isGone = false
    while !isGone {
      try stop.check()
      let megabytes = min(max(space.free >> 22, 1), 16)
      isGone = try shrink { connection in
        let stage = try connection.value("SELECT stage FROM documents WHERE key = ?", [key], as: \.text)
        guard stage == "copying" || stage == "removing" else { return true }
        for (table, owner, rows) in Self.bulk {
          try connection.execute(
            "DELETE FROM \(table) WHERE rowid IN (SELECT rowid FROM \(table) WHERE \(owner) ORDER BY rowid DESC LIMIT ?2)",
            [key, rows * megabytes])
          if connection.changedRows > 0 { return false }
        }
        try connection.execute(
          "INSERT OR IGNORE INTO chores SELECT 'purge' FROM indexes WHERE document = ? AND ?", [key, purgingTerms])
        try DocumentIndex(document: key, connection: connection).remove()
        try connection.execute("DELETE FROM documents WHERE key = ?", [key])
        return true
      }
    }
    indexCache.clear()
  }

  /// Rewrites the keyword index without the words of removed documents. On a full disk that waits for a later `tidy`.
  @discardableResult
  private func purgeKeywords(stop: StopSignal) throws -> Bool {
    guard try read({ try $0.value("SELECT 1 FROM chores WHERE name = 'purge'", as: \.bool) }) == true else {
      return false
    }
    do {
      try write { connection in
        try connection.stoppable(by: stop) { try KeywordIndex.purge(on: connection) }
        try connection.script("DELETE FROM chores WHERE name = 'purge'; PRAGMA incremental_vacuum")
      }
    } catch let error as FolioError where error.code == .noSpace {
      Trace.note("No room to rewrite the keyword index yet.")
    }
    return true
  }
}
