extension SyncLedger {
  /// All that travels, as it stands now. Reading positions hide none of it: each device applies its own on showing it.
  package func facts() throws -> [SyncRecord.Key: LocalSyncRecord] {
    var facts = try history()
    func collect(_ kind: SyncRecord.Key.Kind, _ sql: String, _ make: (Row) -> LocalSyncRecord) throws {
      try connection.forEachRow(sql) { row in
        facts[SyncRecord.Key(kind: kind, documents: [row[0].text], item: row[1].text)] = make(row)
      }
    }
    try collect(.title, "SELECT hash, '', title, edited FROM documents") {
      LocalSyncRecord(fact: .title(text: $0[2].text), mark: $0[2].text, isFromFile: $0[3].isNull)
    }
    try collect(.author, "SELECT hash, '', author, edited FROM documents") {
      LocalSyncRecord(fact: .author(name: $0[2].optionalText), mark: $0[2].text, isFromFile: $0[3].isNull)
    }
    try collect(.tag, "SELECT hash, lower(tags.name), tags.name, value FROM tags JOIN documents ON document = key") {
      LocalSyncRecord(fact: .tag(name: $0[2].text, value: $0[3].text), mark: $0[3].text)
    }
    try collect(
      .position,
      """
      SELECT hash, '', position, page_count, words, changed
      FROM documents JOIN position_anchors ON document = key WHERE position IS NOT NULL
      """
    ) {
      LocalSyncRecord(
        fact: .position(page: SyncRecord.Page(number: $0[2].int, count: $0[3].int), lastWords: $0[4].text),
        mark: String($0[5].double))
    }
    try collect(
      .highlight,
      """
      SELECT hash, highlights.id, page, page_count, quote, before, note, changed
      FROM highlights JOIN documents ON document = key
      """
    ) {
      let page = SyncRecord.Page(number: $0[2].int, count: $0[3].int)
      return LocalSyncRecord(
        fact: .highlight(page: page, quote: $0[4].text, before: $0[5].text, note: $0[6].text, changed: $0[7].double),
        mark: $0[6].text)
    }
    return facts.filter { $0.key.documents.allSatisfy(has) }
  }

  private func history() throws -> [SyncRecord.Key: LocalSyncRecord] {
    var sources: [Int: [String: SyncRecord.Page]] = [:]
    try connection.forEachRow(
      "SELECT entry, hash, last_page, page_count FROM history_sources JOIN documents ON document = key"
    ) { sources[$0[0].int, default: [:]][$0[1].text] = SyncRecord.Page(number: $0[2].int, count: $0[3].int) }
    var facts: [SyncRecord.Key: LocalSyncRecord] = [:]
    try connection.forEachRow("SELECT key, id, asked, question, answer, rating FROM history") { row in
      guard let sources = sources[row[0].int] else { return }
      facts[SyncRecord.Key(kind: .history, documents: sources.keys.sorted(), item: row[1].text)] = LocalSyncRecord(
        fact: .history(
          asked: row[2].double, question: row[3].text, answer: row[4].text, rating: row[5].optionalInt.map { $0 > 0 },
          sources: sources), mark: row[5].text)
    }
    return facts
  }
}
