import FolioCore
import FolioText
import FolioValues

/// A new edition goes through the queue as a document of its own. Only when it is whole does it take the old one's
/// place, in one transaction.
extension LibraryFile {
  /// The editions that have not yet taken their place.
  package func pendingEditions() throws -> [Document] {
    try read { try Self.documents(" AND replaces IS NOT NULL", [], on: $0) }
  }

  /// Makes a document that is in the library already the next edition of another.
  package func makeEdition(_ key: Int, of predecessor: Int) throws {
    try write { try $0.execute("UPDATE documents SET replaces = ? WHERE key = ?", [predecessor, key]) }
  }

  /// If the document is a whole new edition, puts it in its predecessor's place. Gives the id that it then has.
  package func publishIfEdition(_ id: String, stop: StopSignal) throws -> String {
    let sql =
      "SELECT key, replaces FROM documents WHERE id = ? AND stage = 'stored' AND askable AND replaces IS NOT NULL"
    guard try read({ try $0.value(sql, [id], as: \.int) }) != nil else { return id }
    try takeInWaitingHistory()
    let (published, replaced): (String, [Int]) = try write { connection in
      guard let (new, old) = try connection.rows(sql, [id], { ($0[0].int, $0[1].int) }).first else { return (id, []) }
      try connection.execute("UPDATE documents SET replaces = NULL WHERE key = ?", [new])
      let isThere = "SELECT id FROM documents WHERE key = ? AND stage IN ('stored', 'kept')"
      guard let inherited = try connection.value(isThere, [old], as: \.text) else { return (id, []) }
      try ReadingPosition(document: old, connection: connection).move(by: Self.pageMap(old, new, on: connection))
      // What was said of the old content is said of the new. Facts about several documents are sent afresh.
      try connection.execute(
        """
        UPDATE OR IGNORE sync_facts SET documents = (SELECT hash FROM documents WHERE key = ?2)
        WHERE documents = (SELECT hash FROM documents WHERE key = ?1)
        """, [old, new])
      // A file that still has the old content now has no document.
      try connection.execute("DELETE FROM linked_files WHERE hash = (SELECT hash FROM documents WHERE key = ?)", [old])
      try connection.script("DELETE FROM link_listings")
      return (inherited, try Self.handOver(from: old, to: new, on: connection))
    }
    // To rewrite the whole keyword index at each save of a note would cost far more than the edition.
    for key in replaced { try discard(unfinished: key, purgingTerms: false, stop: stop) }
    return published
  }

  /// Gives one row the id of another, with all that a person wrote there. The other is marked for removal, with its
  /// remaining editions; gives their keys.
  static func handOver(from old: Int, to new: Int, on connection: Connection) throws -> [Int] {
    for table in ["tags", "highlights", "history_sources", "position_anchors"] {
      try connection.execute("UPDATE OR REPLACE \(table) SET document = ? WHERE document = ?", [new, old])
    }
    let id = try connection.value("SELECT id FROM documents WHERE key = ?", [old], as: \.text)
    let going = try connection.rows(
      """
      UPDATE documents SET stage = 'removing', askable = 0, id = 'replaced-' || key
      WHERE key = ?1 OR replaces = ?1 RETURNING key
      """, [old]
    ) { $0[0].int }
    try connection.execute(
      """
      UPDATE documents AS new SET id = ?, added = old.added, edition = old.edition + (old.hash != new.hash),
        position = coalesce(old.position, new.position), edited = coalesce(old.edited, new.edited),
        title = iif(old.edited IS NULL, new.title, old.title), author = iif(old.edited IS NULL, new.author, old.author)
      FROM documents AS old WHERE old.key = ? AND new.key = ?
      """, [id, old, new])
    return going
  }

  private static func pageMap(_ old: Int, _ new: Int, on connection: Connection) throws -> PageMap {
    let sql = "SELECT page_count, hash FROM documents WHERE key = ?"
    let both = try [old, new].flatMap { try connection.rows(sql, [$0]) { (pages: $0[0].int, hash: $0[1].text) } }
    if both[0] == both[1] { return .identity }
    let anchors = try ReadingPosition(document: old, connection: connection).anchors()
    return try PageMap(
      from: anchors, oldCount: both[0].pages, to: DocumentIndex(document: new, connection: connection).forEachPage)
  }
}
