import Foundation

/// A question and its answer, as stored.
package struct HistoryRecord: Sendable {
  package let id: String
  package let date: Date
  package let question: String
  /// The answer as JSON.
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
  /// Newest first: the entries about documents in scope, less any that drew on a page past a reading position.
  package func history(includingUnread: Bool) throws -> [HistoryRecord] {
    var sources: [Int: [String: Int]] = [:]
    var hidden: Set<Int> = []
    try connection.forEachRow(
      "SELECT entry, id, last_page, position FROM history_sources JOIN documents ON document = documents.key"
    ) { row in
      sources[row[0].int, default: [:]][row[1].text] = row[2].int
      if !includingUnread, row[2].int > row[3].optionalInt ?? .max { hidden.insert(row[0].int) }
    }
    let chosen = Set(documents.map(\.id))
    var records: [HistoryRecord] = []
    try connection.forEachRow("SELECT key, id, asked, question, answer, rating FROM history ORDER BY asked DESC") {
      row in
      guard !hidden.contains(row[0].int), let sources = sources[row[0].int], !chosen.isDisjoint(with: sources.keys)
      else { return }
      records.append(
        HistoryRecord(
          id: row[1].text, date: Date(timeIntervalSince1970: row[2].double), question: row[3].text,
          answer: row[4].text, rating: row[5].optionalInt.map { $0 > 0 }, sources: sources))
    }
    return records
  }
}

extension LibraryFile {
  /// Stores nothing if one of the sources has been removed meanwhile: none of its text may stay behind.
  package func add(_ record: HistoryRecord) throws {
    try write { connection in
      let sources = try record.sources.compactMap { id, page in try connection.key(ofDocument: id).map { ($0, page) } }
      guard !sources.isEmpty, sources.count == record.sources.count else { return }
      try connection.execute(
        "INSERT OR IGNORE INTO history (id, asked, question, answer, rating) VALUES (?, ?, ?, ?, ?)",
        [record.id, record.date.timeIntervalSince1970, record.question, record.answer, record.rating])
      guard connection.changedRows > 0 else { return }
      let entry = connection.lastInsertedRow
      for (document, page) in sources {
        try connection.execute(
          "INSERT INTO history_sources (entry, document, last_page) VALUES (?, ?, ?)", [entry, document, page])
      }
    }
  }

  /// False if there is no such entry.
  package func rateHistoryEntry(_ id: String, helpful: Bool?) throws -> Bool {
    try write { connection in
      try connection.execute("UPDATE history SET rating = ? WHERE id = ?", [helpful, id])
      return connection.changedRows > 0
    }
  }

  package func deleteHistoryEntries(_ ids: [String]) throws {
    try write { connection in
      for id in ids { try connection.execute("DELETE FROM history WHERE id = ?", [id]) }
    }
  }
}

extension Connection {
  func key(ofDocument id: String) throws -> Int? {
    try value("SELECT key FROM documents WHERE id = ?", [id], as: \.int)
  }
}
