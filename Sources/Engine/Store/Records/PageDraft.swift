import FolioCore
import FolioText
import FolioValues

/// Collects a document's pages as they are read, and puts them in place of the old ones in one transaction.
package struct PageDraft {
  /// Bytes of text held in memory before they go to the library, so that memory stays flat.
  private static let heldLimit: Int = 4 << 20

  private let file: LibraryFile
  private let id: String
  private var held: [Page] = []
  private var heldSize: Int = 0
  private var hasSpilled: Bool = false

  package init(of id: String, in file: LibraryFile) {
    self.file = file
    self.id = id
  }

  package mutating func append(_ page: Page) throws {
    held.append(page)
    heldSize += page.text.utf8.count
    guard heldSize >= Self.heldLimit else { return }
    try file.write { connection in
      let key = try LibraryFile.key(of: id, on: connection)
      if !hasSpilled { try connection.execute("DELETE FROM draft_pages WHERE document = ?", [key]) }
      for page in held {
        try connection.execute(
          "INSERT INTO draft_pages VALUES (?, ?, ?, ?, ?)",
          [key, page.number, page.label, page.isApproximate, page.text])
      }
    }
    (held, heldSize, hasSpilled) = ([], 0, true)
  }

  /// Indexes the pages' keywords. A document that waits for vectors stays out of sight until it has them.
  package func commit(_ details: DocumentDetails, chunker: Chunker, stop: StopSignal) throws {
    try file.write { connection in
      let key = try LibraryFile.key(of: id, on: connection)
      let index = DocumentIndex(document: key, connection: connection)
      try index.remove()
      if hasSpilled {
        try connection.execute(
          """
          INSERT INTO pages (document, number, label, approximate, text)
          SELECT document, number, label, approximate, text FROM draft_pages WHERE document = ? ORDER BY number
          """, [key])
      }
      try connection.execute("DELETE FROM draft_pages WHERE document = ?", [key])
      for page in held { try index.store(page) }
      try index.build(outline: details.outline, chunker: chunker, stop: stop)
      try connection.execute(
        """
        UPDATE documents SET format = ?, page_count = ?, scanned_pages = ?, missing_chapters = ?,
          needs_reading = 0, attempts = 0,
          title = iif(edited IS NULL, coalesce(nullif(?, ''), title), title), author = iif(edited IS NULL, ?, author),
          askable = askable OR NOT wants_vectors, paused = paused AND wants_vectors,
          password = iif(?1 = 'pdf', password, NULL)
        WHERE key = ?
        """,
        [
          details.format, details.pageCount, details.scannedPages, details.missingChapters, details.title,
          details.author, key,
        ])
      if let cover = details.cover {
        try connection.execute("INSERT OR REPLACE INTO covers VALUES (?, ?)", [key, cover])
      }
      try connection.script("PRAGMA incremental_vacuum")
    }
  }
}
