import FolioCore
import FolioText
import FolioValues

/// A document's text as questions, searches and pages get it: one snapshot of the library, cut down to a scope.
package final class ScopedView {
  package let documents: [ScopedDocument]
  let connection: Connection
  let cache: IndexCache

  init(_ documents: [ScopedDocument], connection: Connection, cache: IndexCache) {
    self.documents = documents
    self.connection = connection
    self.cache = cache
  }

  convenience init(_ scope: Scope, connection: Connection, cache: IndexCache) throws {
    let all = try connection.rows(
      """
      SELECT key, revision, id, name, title, page_count, position, english, embedder, language
      FROM documents JOIN indexes ON document = key WHERE askable AND replaces IS NULL ORDER BY key
      """
    ) { row in
      let (pageCount, position) = (row[5].int, scope.includesUnread ? nil : row[6].optionalInt)
      return ScopedDocument(
        key: row[0].int, revision: row[1].int, id: row[2].text, name: row[3].text, title: row[4].text,
        pageCount: pageCount, pages: 1..<max(0, min(pageCount, position ?? .max)) + 1, isPartlyRead: position != nil,
        isEnglish: row[7].bool, embedder: row[8].optionalText, language: Language(rawValue: row[9].text))
    }
    let narrowed = try ScopedView(all, connection: connection, cache: cache).narrowed(to: scope)
    self.init(narrowed.documents, connection: connection, cache: cache)
  }

  /// What both this view and `scope` admit. No scope can bring back a page that the view leaves out.
  package func narrowed(to scope: Scope) throws -> ScopedView {
    let chosen = scope.documents.map(Set.init)
    let tagged = try scope.tags.map { name, value in
      Set(try connection.rows("SELECT document FROM tags WHERE name = ? AND value = ?", [name, value]) { $0[0].int })
    }
    let kept = try documents.compactMap { document -> ScopedDocument? in
      guard chosen?.contains(document.id) != false, tagged.allSatisfy({ $0.contains(document.key) }) else { return nil }
      guard let pages = scope.pages else { return document }
      let asked = pages.resolve(labels: try Self.labels(of: document.key, on: connection))
      return document.narrowed(to: asked.map(Range.init) ?? 0..<0)
    }
    return ScopedView(kept, connection: connection, cache: cache)
  }

  package func document(_ id: String) -> ScopedDocument? { documents.first { $0.id == id } }

  /// Visits the pages in scope in order, or those of them that are in `range`.
  package func forEachPage(of id: String, in range: Range<Int>? = nil, _ body: (Page) throws -> Void) throws {
    guard let document = document(id) else { return }
    let pages = range?.clamped(to: document.pages) ?? document.pages
    try connection.forEachRow(
      """
      SELECT \(Page.columns) FROM pages
      WHERE document = ? AND number >= ? AND number < ? ORDER BY number
      """, [document.key, pages.lowerBound, pages.upperBound]
    ) { try body(Page($0)) }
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
    guard let (key, pages) = document(id).map({ ($0.key, $0.pages) }) else { return nil }
    let phrase = LoosePhrase(words)
    let reach = 5 + page / 10
    for number in [page] + (1...reach).flatMap({ [page - $0, page + $0] }) where pages.contains(number) {
      guard let found = try self.page(number, of: id) else { continue }
      let ranges = found.text.byteRanges(of: words).nonEmpty ?? phrase.ranges(in: found.text)
      if !ranges.isEmpty { return (found, ranges) }
    }
    // In a new edition they may stand anywhere.
    let nearest = try connection.rows(
      """
      SELECT \(Page.columns) FROM pages WHERE document = ? AND number >= ? AND number < ? AND instr(text, ?)
      ORDER BY abs(number - ?) LIMIT 1
      """, [key, pages.lowerBound, pages.upperBound, words, page], Page.init)
    return nearest.first.flatMap { found in found.text.byteRanges(of: words).nonEmpty.map { (found, $0) } }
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
