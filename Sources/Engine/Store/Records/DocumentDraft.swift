import FolioCore
import FolioText
import FolioValues
import Foundation

/// Collects a document's pages, and then its passages, and puts them in place of the old ones in one transaction.
package struct DocumentDraft {
  /// Bytes of text, and of terms, held in memory before they go to the library, so that memory stays flat.
  private static let heldLimit: Int = 4 << 20

  private let file: LibraryFile
  private let id: String
  private var pages: (held: [Page], size: Int, hasSpilled: Bool) = ([], 0, false)
  private var terms: (held: [String], size: Int, spilled: Int) = ([], 0, 0)
  private var records: [PassageRecord] = []

  package init(of id: String, in file: LibraryFile) {
    self.file = file
    self.id = id
  }

  package mutating func append(_ page: Page) throws {
    pages.held.append(page)
    pages.size += page.text.utf8.count
    guard pages.size >= Self.heldLimit else { return }
    try spill(into: "draft_pages", afresh: !pages.hasSpilled) { key, connection in
      for page in pages.held { try page.insert(into: "draft_pages", of: key, on: connection) }
    }
    pages = ([], 0, true)
  }

  /// `passageTerms` have spaces between them.
  package mutating func append(_ record: PassageRecord, terms passageTerms: String) throws {
    records.append(record)
    terms.held.append(passageTerms)
    terms.size += passageTerms.utf8.count
    guard terms.size >= Self.heldLimit else { return }
    try spill(into: "draft_terms", afresh: terms.spilled == 0) { key, connection in
      for (ordinal, text) in zip(terms.spilled..., terms.held) {
        try connection.execute("INSERT INTO draft_terms VALUES (?, ?, ?)", [key, ordinal, text])
      }
    }
    terms = ([], 0, records.count)
  }

  /// Visits the pages that were appended, in order.
  package func forEachPage(_ visit: (Page) throws -> Void) throws {
    if pages.hasSpilled {
      try file.read { connection in
        try connection.forEachRow(
          "SELECT \(Page.columns) FROM draft_pages WHERE document = ? ORDER BY number",
          [LibraryFile.key(of: id, on: connection)]
        ) { try visit(Page($0)) }
      }
    }
    for page in pages.held { try visit(page) }
  }

  /// How the pages of the document's earlier reading, if it had one, relate to these.
  package func pageMap() throws -> PageMap {
    let earlier: (anchors: [PageMap.Anchor], pageCount: Int)? = try file.read { connection in
      let key = try LibraryFile.key(of: id, on: connection)
      let count = try connection.value("SELECT page_count FROM documents WHERE key = ?", [key], as: \.int) ?? 0
      guard count > 0, try !DocumentIndex(document: key, connection: connection).hasFixedPages() else { return nil }
      return (try ReadingPosition(document: key, connection: connection).anchors(), count)
    }
    guard let earlier else { return .identity }
    return try PageMap(from: earlier.anchors, oldCount: earlier.pageCount) { visit in
      try forEachPage { visit($0.number, $0.text) }
    }
  }

  /// The outline of `details` is in page order. A document that waits for vectors stays out of sight until it has them.
  package func commit(
    _ details: DocumentDetails, reader: Int, language: LanguageGuess, movedBy map: PageMap, stop: StopSignal
  ) throws {
    let omissions = String(decoding: try JSONEncoder().encode(details.omissions), as: UTF8.self)
    try file.takeInWaitingHistory()
    try file.write { connection in
      let key = try LibraryFile.key(of: id, on: connection)
      let index = DocumentIndex(document: key, connection: connection)
      try index.remove()
      try storePages(in: index)
      try storeTerms(in: index, stop: stop)
      try index.store(details.outline)
      try index.store(records, language: language)
      try ReadingPosition(document: key, connection: connection).move(by: map)
      try connection.execute(
        """
        UPDATE documents SET format = ?, page_count = ?, scanned_pages = ?, missing_chapters = ?,
          needs_reading = 0, attempts = 0,
          title = iif(edited IS NULL, coalesce(nullif(?, ''), title), title), author = iif(edited IS NULL, ?, author),
          askable = askable OR NOT wants_vectors, paused = paused AND wants_vectors,
          password = iif(?1 = 'pdf', password, NULL), reader = ?, omissions = ?
        WHERE key = ?
        """,
        [
          details.format, details.pageCount, details.scannedPages, details.missingChapters, details.title,
          details.author, reader, omissions, key,
        ])
      if let cover = details.cover {
        try connection.execute("INSERT OR REPLACE INTO covers VALUES (?, ?)", [key, cover])
      }
      try connection.script("PRAGMA incremental_vacuum")
    }
  }

  private func spill(into table: String, afresh: Bool, _ insert: (_ key: Int, Connection) throws -> Void) throws {
    try file.write { connection in
      let key = try LibraryFile.key(of: id, on: connection)
      if afresh { try connection.execute("DELETE FROM \(table) WHERE document = ?", [key]) }
      try insert(key, connection)
    }
  }

  private func storePages(in index: DocumentIndex) throws {
    if pages.hasSpilled {
      try index.connection.execute(
        """
        INSERT INTO pages (document, \(Page.columns))
        SELECT document, \(Page.columns) FROM draft_pages WHERE document = ? ORDER BY number
        """, [index.document])
    }
    try index.connection.execute("DELETE FROM draft_pages WHERE document = ?", [index.document])
    for page in pages.held { try page.insert(into: "pages", of: index.document, on: index.connection) }
  }

  private func storeTerms(in index: DocumentIndex, stop: StopSignal) throws {
    let (key, connection) = (index.document, index.connection)
    func add(_ text: String, ordinal: Int) throws {
      try stop.check()
      try KeywordIndex.add(text, document: key, ordinal: ordinal, on: connection)
    }
    try connection.forEachRow(
      "SELECT ordinal, terms FROM draft_terms WHERE document = ? AND ordinal < ? ORDER BY ordinal",
      [key, terms.spilled]
    ) { try add($0[1].text, ordinal: $0[0].int) }
    try connection.execute("DELETE FROM draft_terms WHERE document = ?", [key])
    for (ordinal, text) in zip(terms.spilled..., terms.held) { try add(text, ordinal: ordinal) }
  }
}
