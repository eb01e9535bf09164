import FolioCore
import FolioText
import FolioValues

/// The only way to a document's text: one snapshot of the library, cut down to a scope.
package final class ScopedView {
  package let documents: [ScopedDocument]
  let connection: Connection
  let cache: IndexCache

  init(_ scope: Scope, connection: Connection, cache: IndexCache) throws {
    self.connection = connection
    self.cache = cache
    let chosen = scope.documents.map(Set.init)
    let tagged = try scope.tags.map { name, value in
      Set(try connection.rows("SELECT document FROM tags WHERE name = ? AND value = ?", [name, value]) { $0[0].int })
    }
    var documents: [ScopedDocument] = []
    try connection.forEachRow(
      """
      SELECT key, revision, id, name, title, page_count, position, english, embedder
      FROM documents JOIN indexes ON document = key WHERE askable ORDER BY key
      """
    ) { row in
      let (key, id, pageCount) = (row[0].int, row[2].text, row[5].int)
      guard chosen?.contains(id) != false, tagged.allSatisfy({ $0.contains(key) }) else { return }
      let position = scope.includesUnread ? nil : row[6].optionalInt
      let read = 1..<max(0, min(pageCount, position ?? .max)) + 1
      let asked = try scope.pages.map { try $0.resolve(labels: Self.labels(of: key, on: connection)).map(Range.init) }
      documents.append(
        ScopedDocument(
          key: key, revision: row[1].int, id: id, name: row[3].text, title: row[4].text, pageCount: pageCount,
          pages: asked.map { $0?.clamped(to: read) ?? 1..<1 } ?? read, isPartlyRead: position != nil,
          isEnglish: row[7].bool, embedder: row[8].optionalText))
    }
    self.documents = documents
  }

  /// The same snapshot through another scope.
  package func through(_ scope: Scope) throws -> ScopedView {
    try ScopedView(scope, connection: connection, cache: cache)
  }

  package func document(_ id: String) -> ScopedDocument? { documents.first { $0.id == id } }

  /// Visits the pages in scope in order, or those of them that are in `range`.
  package func forEachPage(of id: String, in range: Range<Int>? = nil, _ body: (Page) throws -> Void) throws {
    guard let document = document(id) else { return }
    let pages = range?.clamped(to: document.pages) ?? document.pages
    try connection.forEachRow(
      """
      SELECT number, label, approximate, text FROM pages
      WHERE document = ? AND number >= ? AND number < ? ORDER BY number
      """, [document.key, pages.lowerBound, pages.upperBound]
    ) { try body(Page(number: $0[0].int, label: $0[1].text, isApproximate: $0[2].bool, text: $0[3].text)) }
  }

  package func pages(of id: String, in range: Range<Int>? = nil) throws -> [Page] {
    var pages: [Page] = []
    try forEachPage(of: id, in: range) { pages.append($0) }
    return pages
  }

  package func page(_ number: Int, of id: String) throws -> Page? {
    try pages(of: id, in: number..<number + 1).first
  }

  /// The printed labels of all pages, in order. They hold none of the text, and a position is set by them.
  package func labels(of id: String) throws -> [String] {
    try document(id).map { try Self.labels(of: $0.key, on: connection) } ?? []
  }

  private static func labels(of key: Int, on connection: Connection) throws -> [String] {
    try connection.rows("SELECT label FROM pages WHERE document = ? ORDER BY number", [key]) { $0[0].text }
  }

  /// The page in scope that holds these words, trying `page` first and then ever further from it.
  /// A rebuild can move estimated pages, so what must last is found again by its words.
  package func locate(_ words: String, near page: Int, of id: String) throws -> (page: Page, ranges: [Range<Int>])? {
    guard let pages = document(id)?.pages else { return nil }
    let phrase = LoosePhrase(words)
    let reach = 5 + page / 10
    for number in [page] + (1...reach).flatMap({ [page - $0, page + $0] }) where pages.contains(number) {
      guard let found = try self.page(number, of: id) else { continue }
      let ranges = found.text.byteRanges(of: words).nonEmpty ?? phrase.ranges(in: found.text)
      if !ranges.isEmpty { return (found, ranges) }
    }
    return nil
  }

  /// The headings up to the last page in scope.
  package func outline(of id: String) throws -> [Heading] {
    guard let document = document(id) else { return [] }
    return try DocumentIndex(document: document.key, connection: connection).headings()
      .filter { $0.page < document.pages.upperBound }
  }
}

extension LibraryFile {
  /// Runs `body` on what the scope admits, off the cooperative thread pool.
  package func read<Value: Sendable>(_ scope: Scope, _ body: @escaping @Sendable (ScopedView) throws -> Value)
    async throws -> Value
  {
    try await offload { _ in
      try self.read { try body(ScopedView(scope, connection: $0, cache: self.indexCache)) }
    }
  }
}
