import Foundation

/// A question and its answer, as stored.
package struct HistoryRecord: Sendable {
  package let id: String
  package let date: Date
  package let question: String
  /// The JSON of a `StoredAnswer`.
  package let answer: String
  /// Whether it was helpful, if the person has said.
  package let rating: Bool?
  /// For each document's id, the furthest page that the answer drew on.
  package let sources: [String: Int]

  package init(id: String, date: Date, question: String, answer: String, rating: Bool?, sources: [String: Int]) {
    self.id = id
    self.date = date
    self.question = question
    self.answer = answer
    self.rating = rating
    self.sources = sources
  }
}

extension ScopedView {
  /// Newest first: the stored and the `waiting` entries about documents in this view, less any that drew on a page
  /// that `library`, a view of all documents, does not reach.
  func history(adding waiting: [HistoryRecord], in library: ScopedView) throws -> [HistoryRecord] {
    var sources: [Int: [String: Int]] = [:]
    try connection.forEachRow("SELECT entry, id, last_page FROM history_sources JOIN documents ON document = key") {
      sources[$0[0].int, default: [:]][$0[1].text] = $0[2].int
    }
    let stored = try connection.rows("SELECT key, id, asked, question, answer, rating FROM history") {
      HistoryRecord(
        id: $0[1].text, date: Date(timeIntervalSince1970: $0[2].double), question: $0[3].text, answer: $0[4].text,
        rating: $0[5].optionalInt.map { $0 > 0 }, sources: sources[$0[0].int] ?? [:])
    }
    let (ids, chosen) = (Set(stored.map(\.id)), Set(documents.map(\.id)))
    return (stored + waiting.filter { !ids.contains($0.id) }).filter { record in
      !chosen.isDisjoint(with: record.sources.keys)
        && record.sources.allSatisfy { id, page in library.document(id)?.isRead(through: page) == true }
    }.sorted { $0.date > $1.date }
  }
}

extension LibraryFile {
  /// Never waits for another writer.
  func add(_ record: HistoryRecord) throws {
    let spool = HistorySpool(file: self)
    let waiting = try spool.records()
    let isStored = try writeIfFree { connection in for record in waiting + [record] { try connection.insert(record) } }
    try isStored ? spool.remove(waiting) : spool.add(record)
  }

  /// Moves the entries that wait beside the library into it. Whatever changes or copies the history does so first.
  func takeInWaitingHistory() throws {
    let spool = HistorySpool(file: self)
    let waiting = try spool.records()
    guard !waiting.isEmpty else { return }
    try shrink { connection in for record in waiting { try connection.insert(record) } }
    try spool.remove(waiting)
  }

  /// False if there is no such entry.
  package func rateHistoryEntry(_ id: String, helpful: Bool?) throws -> Bool {
    try takeInWaitingHistory()
    return try write { connection in
      try connection.execute("UPDATE history SET rating = ? WHERE id = ?", [helpful, id])
      return connection.changedRows > 0
    }
  }

  package func deleteHistoryEntries(_ ids: [String]) throws {
    try takeInWaitingHistory()
    try write { connection in
      for id in ids { try connection.execute("DELETE FROM history WHERE id = ?", [id]) }
    }
  }
}

extension Connection {
  /// Stores nothing if one of the sources has been removed meanwhile: none of its text may stay behind.
  fileprivate func insert(_ record: HistoryRecord) throws {
    let sources = try record.sources.compactMap { id, page in try key(ofDocument: id).map { ($0, page) } }
    guard !sources.isEmpty, sources.count == record.sources.count else { return }
    try execute(
      "INSERT OR IGNORE INTO history (id, asked, question, answer, rating) VALUES (?, ?, ?, ?, ?)",
      [record.id, record.date.timeIntervalSince1970, record.question, record.answer, record.rating])
    guard changedRows > 0 else { return }
    let entry = lastInsertedRow
    for (document, page) in sources {
      try execute("INSERT INTO history_sources (entry, document, last_page) VALUES (?, ?, ?)", [entry, document, page])
    }
  }

  func key(ofDocument id: String) throws -> Int? {
    try value("SELECT key FROM documents WHERE id = ?", [id], as: \.int)
  }
}
