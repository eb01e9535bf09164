import FolioCore
import FolioText
import FolioValues

/// Writes what is derived from one document: pages, outline, passages, keywords and vectors.
/// Every call runs inside the caller's transaction.
struct DocumentIndex {

  /// The document's row in `documents`.
  let document: Int
  let connection: Connection

  func store(_ outline: [Heading]) throws {
    for (ordinal, heading) in outline.enumerated() {
      try connection.execute(
        "INSERT INTO headings (document, ordinal, title, level, page, offset) VALUES (?, ?, ?, ?, ?, ?)",
        [document, ordinal, heading.title, heading.level, heading.page, heading.offset])
    }
  }

  /// Starts a new revision of the index.
  func store(_ records: [PassageRecord], language: LanguageGuess) throws {
    try connection.execute(
      "INSERT INTO indexes (document, english, passage_count, analyzer, language) VALUES (?, ?, ?, ?, ?)",
      [document, language.isEnglish, records.count, Analyzer.version, language.language?.rawValue])
    try connection.execute(
      "INSERT INTO passages (revision, packed) VALUES (?, ?)",
      [connection.lastInsertedRow, PassageRecord.pack(records)])
  }

  func forEachPage(_ visit: (_ number: Int, _ text: String) -> Void) throws {
    try connection.forEachRow("SELECT number, text FROM pages WHERE document = ? ORDER BY number", [document]) {
      visit($0[0].int, $0[1].text)
    }
  }

  /// A PDF has the same pages whatever reads it.
  func hasFixedPages() throws -> Bool {
    try connection.value("SELECT format = 'pdf' FROM documents WHERE key = ?", [document], as: \.bool) ?? false
  }

  /// Removes everything derived. `KeywordIndex.purge` must follow for the terms to leave the file.
  func remove() throws {
    try KeywordIndex.remove(document: document, on: connection)
    try connection.execute("DELETE FROM indexes WHERE document = ?", [document])
    try connection.execute("DELETE FROM headings WHERE document = ?", [document])
    try connection.execute("DELETE FROM pages WHERE document = ?", [document])
  }

  func headings() throws -> [Heading] {
    try connection.rows(
      "SELECT title, level, page, offset FROM headings WHERE document = ? ORDER BY ordinal", [document]
    ) { Heading(title: $0[0].text, level: $0[1].int, page: $0[2].int, offset: $0[3].int) }
  }
}
