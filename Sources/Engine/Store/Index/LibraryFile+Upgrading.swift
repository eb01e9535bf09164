import FolioText
import FolioValues

/// What is needed to find a document's terms again without reading it again.
package struct StoredPassages {
  let document: Int
  let revision: Int
  package let outline: [Heading]
  package let records: [PassageRecord]
  package let pages: [Int: String]
}

/// Brings what earlier readers and analyzers made up to date.
extension LibraryFile {
  /// Queues the documents that readers before `version` read. Each keeps its pages until it has new ones.
  package func queueDocuments(readBefore version: Int) throws {
    let outdated = "reader < ?1 AND key IN (SELECT document FROM indexes)"
    guard try read({ try $0.value("SELECT 1 FROM documents WHERE \(outdated)", [version], as: \.bool) }) == true else {
      return
    }
    try write {
      try $0.execute(
        """
        UPDATE documents SET reader = ?1, needs_reading = 1,
          wants_vectors = wants_vectors OR key IN (SELECT document FROM indexes WHERE embedder IS NOT NULL)
        WHERE \(outdated)
        """, [version])
    }
  }

  /// How many documents have the terms of another analyzer, which this one's questions would not match.
  package func countWithOtherTerms() throws -> Int {
    try read { try $0.value("SELECT count(*) FROM indexes WHERE analyzer != ?", [Analyzer.version], as: \.int) } ?? 0
  }

  /// The next of those documents.
  package func passagesWithOtherTerms() throws -> StoredPassages? {
    try read { connection in
      let sql = "SELECT document, revision FROM indexes WHERE analyzer != ? LIMIT 1"
      guard let (document, revision) = try connection.rows(sql, [Analyzer.version], { ($0[0].int, $0[1].int) }).first
      else { return nil }
      let index = DocumentIndex(document: document, connection: connection)
      var pages: [Int: String] = [:]
      try index.forEachPage { pages[$0] = $1 }
      return StoredPassages(
        document: document, revision: revision, outline: try index.headings(),
        records: try indexCache.records(revision: revision, on: connection), pages: pages)
    }
  }

  /// Leaves the passages and their vectors as they are. It does nothing if another process has come first.
  package func replaceTerms(of passages: StoredPassages, with terms: [String], language: Language?) throws {
    try write { connection in
      try connection.execute(
        "UPDATE indexes SET analyzer = ?1, language = ?2 WHERE revision = ?3 AND analyzer != ?1",
        [Analyzer.version, language?.rawValue, passages.revision])
      guard connection.changedRows == 1 else { return }
      try KeywordIndex.remove(document: passages.document, on: connection)
      for (ordinal, text) in terms.enumerated() {
        try KeywordIndex.add(text, document: passages.document, ordinal: ordinal, on: connection)
      }
    }
  }
}
