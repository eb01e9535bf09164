import FolioText
import Foundation

/// A document's reading position. It also keeps the last words read, by which it is found in a copy of the document
/// with other pages.
struct ReadingPosition {
  let document: Int
  let connection: Connection

  /// Page 0 means that nothing has been read; nil lifts the limit.
  func set(_ page: Int?, lastWords: String? = nil) throws {
    try connection.execute("UPDATE documents SET position = ? WHERE key = ?", [page, document])
    try connection.execute(
      "INSERT OR REPLACE INTO position_anchors (document, words, changed) VALUES (?, ?, ?)",
      [document, try lastWords ?? anchor(of: page ?? 0).text, Date().timeIntervalSince1970])
  }

  /// Sets the position that another device has, whose pages may differ.
  func set(_ anchor: PageMap.Anchor, ofCopyWith pageCount: Int) throws {
    let index = DocumentIndex(document: document, connection: connection)
    let map =
      try index.hasFixedPages() ? .identity : PageMap(from: [anchor], oldCount: pageCount, to: index.forEachPage)
    try set(max(map.lastPage(within: anchor.page), 0), lastWords: anchor.text)
  }

  /// What is known of where the pages end, before the document is read again. A salvaged library has no pages, and
  /// knows only the end of the last one read.
  func anchors() throws -> [PageMap.Anchor] {
    var anchors: [PageMap.Anchor] = []
    try DocumentIndex(document: document, connection: connection).forEachPage { number, text in
      anchors.append((anchors.last ?? PageMap.Anchor(page: 0, text: "")).following(number, text))
    }
    return try anchors.nonEmpty
      ?? connection.rows(
        "SELECT position, words FROM documents JOIN position_anchors ON document = key WHERE key = ? AND position > 0",
        [document]
      ) { PageMap.Anchor(page: $0[0].int, text: $0[1].text) }
  }

  /// Moves the position, the highlights and the history's sources with the pages.
  func move(by map: PageMap) throws {
    func update(_ table: String, _ column: String, where condition: String, _ moved: (Int) -> Int) throws {
      let sql = "SELECT DISTINCT \(column) FROM \(table) WHERE \(condition) AND \(column) IS NOT NULL"
      let pairs = try connection.rows(sql, [document]) { "\"\($0[0].int)\": \(moved($0[0].int))" }
      try connection.execute(
        "UPDATE \(table) SET \(column) = ?2 ->> ('$.\"' || \(column) || '\"') WHERE \(condition)",
        [document, "{\(pairs.joined(separator: ","))}"])
    }
    try update("documents", "position", where: "key = ?1", map.lastPage(within:))
    try update("history_sources", "last_page", where: "document = ?1", map.firstPage(completing:))
    // Marked words are looked for from here, and shown only where they are found. A note on a page has no words.
    try update("highlights", "page", where: "document = ?1 AND quote != ''") { map.lastPage(within: $0 - 1) + 1 }
    try update("highlights", "page", where: "document = ?1 AND quote = ''", map.firstPage(completing:))
  }

  private func anchor(of page: Int) throws -> PageMap.Anchor {
    let sql =
      "SELECT number, text FROM pages WHERE document = ? AND number <= ? AND text != '' ORDER BY number DESC LIMIT 8"
    return try connection.rows(sql, [document, page]) { ($0[0].int, $0[1].text) }.reversed()
      .reduce(PageMap.Anchor(page: 0, text: "")) { $0.following($1.0, $1.1) }
  }
}

extension LibraryFile {
  package func setPosition(_ page: Int?, ofDocument id: String) throws {
    try write { connection in
      guard let key = try connection.key(ofDocument: id) else { return }
      try ReadingPosition(document: key, connection: connection).set(page)
    }
  }
}
