import Foundation

/// A library's facts and what it remembers of them, inside one transaction.
package struct SyncLedger {
  package struct Record: Equatable {
    /// Opaque to Storage.
    package let versions: String
    /// Nil when the fact was absent here.
    package let mark: String?

    package init(versions: String, mark: String?) {
      self.versions = versions
      self.mark = mark
    }
  }

  let connection: Connection
  /// By content hash, the documents that are whole. Facts about any other wait.
  let documents: [String: (key: Int, pages: Int)]

  fileprivate init(_ connection: Connection) throws {
    self.connection = connection
    let sql = "SELECT hash, key, page_count FROM documents WHERE askable AND stage = 'stored' AND replaces IS NULL"
    let whole = try connection.rows(sql) {
      ($0[0].text, (key: $0[1].int, pages: $0[2].int))
    }
    documents = Dictionary(whole) { first, _ in first }
  }

  package func has(document hash: String) -> Bool { documents[hash] != nil }

  package func records() throws -> [SyncRecord.Key: Record] {
    var records: [SyncRecord.Key: Record] = [:]
    try connection.forEachRow("SELECT kind, documents, item, versions, mark FROM sync_facts") { row in
      guard let kind = SyncRecord.Key.Kind(rawValue: row[0].text) else { return }
      let key = SyncRecord.Key(kind: kind, documents: row[1].text.components(separatedBy: " "), item: row[2].text)
      records[key] = Record(versions: row[3].text, mark: row[4].optionalText)
    }
    return records
  }

  package func save(_ record: Record, for key: SyncRecord.Key) throws {
    try connection.execute(
      "INSERT OR REPLACE INTO sync_facts VALUES (?, ?, ?, ?, ?)",
      [key.kind.rawValue, key.documents.joined(separator: " "), key.item, record.versions, record.mark])
  }
}

extension LibraryFile {
  /// One transaction, so that a reading position and the history that it hides arrive together. Blocks.
  package func withLedger<Value>(_ body: (SyncLedger) throws -> Value) throws -> Value {
    try takeInWaitingHistory()
    return try write { try body(SyncLedger($0)) }
  }
}
