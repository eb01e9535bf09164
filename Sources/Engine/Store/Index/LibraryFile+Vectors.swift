import FolioText

/// Passages that still need vectors from one embedder.
package struct EmbeddingBatch: Sendable {
  let revision: Int
  package let embedder: String
  /// The ordinal of the first passage: as many are done.
  package let first: Int
  /// All the passages of the document.
  package let total: Int
  /// Empty when nothing is left to embed.
  package let texts: [String]
}

extension LibraryFile {
  /// The next passages to embed: from `first`, or else from the end of what is stored. Nil if the document is gone.
  package func embeddingBatch(document: Int, embedder: String, from first: Int? = nil, limit: Int = 128) throws
    -> EmbeddingBatch?
  {
    try read { connection in
      guard
        let revision = try connection.value("SELECT revision FROM indexes WHERE document = ?", [document], as: \.int)
      else { return nil }
      let records = try indexCache.records(revision: revision, on: connection)
      let first = try first ?? Self.vectorCount(revision: revision, embedder: embedder, on: connection)
      let sections = Sections(try DocumentIndex(document: document, connection: connection).headings())
      var page = (number: 0, text: "")
      let texts = try records.dropFirst(first).prefix(limit).map { record in
        if page.number != record.page {
          let sql = "SELECT text FROM pages WHERE document = ? AND number = ?"
          page = (record.page, try connection.value(sql, [document, record.page], as: \.text) ?? "")
        }
        return Chunk(range: record.range, header: record.header)
          .indexText(in: page.text, under: sections.headingPath(record.section))
      }
      return EmbeddingBatch(revision: revision, embedder: embedder, first: first, total: records.count, texts: texts)
    }
  }

  /// Stores a batch's vectors. With the last batch, searches switch to this embedder and the old vectors go.
  /// A batch that another process stored first, or whose document was removed or rebuilt, is ignored.
  package func store(_ vectors: [[Float]], for batch: EmbeddingBatch) throws {
    let packed = vectors.flatMap { QuantizedVector($0).packed }
    let sketch = BinaryQuantizedBlock.pack(vectors)
    try write { connection in
      guard try connection.value("SELECT 1 FROM indexes WHERE revision = ?", [batch.revision], as: \.bool) == true,
        try Self.vectorCount(revision: batch.revision, embedder: batch.embedder, on: connection) == batch.first
      else { return }
      if !vectors.isEmpty {
        try connection.execute(
          "INSERT INTO vectors (revision, embedder, first, count, sketch, packed) VALUES (?, ?, ?, ?, ?, ?)",
          [batch.revision, batch.embedder, batch.first, vectors.count, sketch, packed])
      }
      guard batch.first + vectors.count >= batch.total else { return }
      try connection.execute("UPDATE indexes SET embedder = ? WHERE revision = ?", [batch.embedder, batch.revision])
      try connection.execute(
        "DELETE FROM vectors WHERE revision = ? AND embedder != ?", [batch.revision, batch.embedder])
    }
  }

  private static func vectorCount(revision: Int, embedder: String, on connection: Connection) throws -> Int {
    let sql = "SELECT first + count FROM vectors WHERE revision = ? AND embedder = ? ORDER BY first DESC LIMIT 1"
    return try connection.value(sql, [revision, embedder], as: \.int) ?? 0
  }
}
