import CSQLCipher

/// The FTS5 table of passages' terms. It only finds and counts: FTS5's own `bm25()` takes its statistics
/// from the whole table, so pages outside the scope would change the ranking.
enum KeywordIndex {
  /// Row ids run in page order within a document, so that a scope is a few ranges of them.
  static func row(document: Int, ordinal: Int) -> Int { document << 32 | ordinal }

  /// `terms` have spaces between them.
  static func add(_ terms: String, document: Int, ordinal: Int, on connection: Connection) throws {
    try connection.execute(
      "INSERT INTO keywords (rowid, terms) VALUES (?, ?)", [row(document: document, ordinal: ordinal), terms])
  }

  static func remove(document: Int, on connection: Connection) throws {
    try connection.execute(
      "DELETE FROM keywords WHERE rowid >= ? AND rowid < ?",
      [row(document: document, ordinal: 0), row(document: document + 1, ordinal: 0)])
  }

  /// A deleted row's terms stay in the index's segments until these are merged.
  static func purge(on connection: Connection) throws {
    try connection.script("INSERT INTO keywords (keywords) VALUES ('optimize')")
  }

  /// Calls `body` for each passage in `rows` that holds any of the phrases, with the number of times that it does.
  static func find(
    anyOf phrases: [[String]], in rows: Range<Int>, on connection: Connection,
    _ body: (_ document: Int, _ ordinal: Int, _ count: Int) -> Void
  ) throws {
    let quoted = phrases.map { "\"" + $0.joined(separator: " ").filter { $0 != "\"" && $0 != "\0" } + "\"" }
    guard !quoted.isEmpty else { return }
    try connection.forEachRow(
      "SELECT rowid, occurrences(keywords) FROM keywords WHERE keywords MATCH ? AND rowid >= ? AND rowid < ?",
      [quoted.joined(separator: " OR "), rows.lowerBound, rows.upperBound]
    ) { row in
      let id = row[0].int
      body(id >> 32, id & 0xFFFF_FFFF, row[1].int)
    }
  }

  static func registerFunctions(on connection: Connection) throws {
    let slot = UnsafeMutablePointer<UnsafeMutablePointer<fts5_api>?>.allocate(capacity: 1)
    slot.initialize(to: nil)
    defer { slot.deallocate() }
    let statement = try Statement("SELECT fts5(?)", on: connection)
    let pointerType: StaticString = "fts5_api_ptr"
    let typeName = UnsafeRawPointer(pointerType.utf8Start).assumingMemoryBound(to: CChar.self)
    try connection.check(sqlite3_bind_pointer(statement.handle, 1, slot, typeName, nil))
    sqlite3_step(statement.handle)
    let occurrences: fts5_extension_function = { api, match, result, _, _ in
      var count: Int32 = 0
      let status = api?.pointee.xInstCount(match, &count) ?? SQLITE_ERROR
      if status == SQLITE_OK { sqlite3_result_int(result, count) } else { sqlite3_result_error_code(result, status) }
    }
    let api = slot.pointee
    try connection.check(api?.pointee.xCreateFunction(api, "occurrences", nil, occurrences, nil) ?? SQLITE_ERROR)
  }
}
