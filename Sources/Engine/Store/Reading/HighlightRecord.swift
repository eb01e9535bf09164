import Foundation

/// A highlight or a note, as stored. It keeps its words, not offsets, so that it outlives a rebuild.
package struct HighlightRecord: Sendable {
  package let id: String
  package let documentID: String
  package let page: Int
  /// Empty for a note on the whole page.
  package let quote: String
  /// The text just before the quote, which tells two occurrences apart.
  package let before: String
  package var note: String
  package var changed: Date

  package init(id: String, documentID: String, page: Int, quote: String, before: String, note: String, changed: Date) {
    self.id = id
    self.documentID = documentID
    self.page = page
    self.quote = quote
    self.before = before
    self.note = note
    self.changed = changed
  }
}

extension ScopedView {
  package func highlights() throws -> [HighlightRecord] {
    try documents.flatMap { document in
      // With no limit, a highlight shows even if a rebuild has left the document with fewer pages.
      let end = document.pages.upperBound > document.pageCount ? Int.max : document.pages.upperBound
      return try connection.rows(
        """
        SELECT id, page, quote, before, note, changed FROM highlights
        WHERE document = ? AND page >= ? AND page < ? ORDER BY page, rowid
        """, [document.key, document.pages.lowerBound, end]
      ) {
        HighlightRecord(
          id: $0[0].text, documentID: document.id, page: $0[1].int, quote: $0[2].text, before: $0[3].text,
          note: $0[4].text, changed: Date(timeIntervalSince1970: $0[5].double))
      }
    }
  }
}

extension LibraryFile {
  /// Adds the highlight, or changes the note of the one with its id.
  package func save(_ record: HighlightRecord) throws {
    try write { connection in
      try connection.execute(
        """
        INSERT INTO highlights (id, document, page, quote, before, note, changed)
        SELECT ?, key, ?, ?, ?, ?, ? FROM documents WHERE id = ?
        ON CONFLICT (id) DO UPDATE SET note = excluded.note, changed = excluded.changed
        """,
        [
          record.id, record.page, record.quote, record.before, record.note, record.changed.timeIntervalSince1970,
          record.documentID,
        ])
    }
  }

  package func deleteHighlight(_ id: String) throws {
    try write { try $0.execute("DELETE FROM highlights WHERE id = ?", [id]) }
  }
}
