import FolioCore
import FolioValues
import Foundation

/// What a person wrote about a linked file outlives the file, and is its document's again if the file comes back.
extension LibraryFile {
  /// Removes documents as `remove` does, but for their tags, details, positions, highlights and history.
  package func takeOut(_ ids: [String], stop: StopSignal) throws {
    guard !ids.isEmpty else { return }
    try takeInWaitingHistory()
    try shrink { connection in
      for id in ids {
        try connection.execute(
          """
          INSERT INTO documents (id, stage, name, title, page_count, hash, origin, password, encoding)
          SELECT 'kept-' || key, 'kept', name, title, page_count, hash, origin, password, encoding FROM documents AS d
          WHERE id = ? AND stage = 'stored' AND (position IS NOT NULL OR edited IS NOT NULL
            OR key IN (SELECT document FROM highlights UNION ALL SELECT document FROM history_sources)
            OR EXISTS (SELECT name, value FROM tags WHERE document = d.key
              EXCEPT SELECT given.key, given.value FROM links, json_each(links.tags) AS given WHERE links.key = d.link))
          """, [id])
        guard connection.changedRows > 0, case let kept = connection.lastInsertedRow else { continue }
        _ = try Self.handOver(from: Self.key(of: id, on: connection), to: kept, on: connection)
      }
    }
    try remove(ids, stop: stop)
    try tidy(stop: stop)
  }

  /// The paths of the deleted files of which something is kept.
  package func keptFiles() throws -> [String] { try origins().filter(\.isKept).map(\.path) }

  package func purgeKept(stop: StopSignal) throws {
    try shrink { try $0.script("UPDATE documents SET stage = 'removing' WHERE stage = 'kept'") }
    try tidy(stop: stop)
  }
}

extension ScopedView {
  /// The highlights of deleted files, as far as each had been read. A scope that names documents or pages has none.
  func keptHighlights(in scope: Scope) throws -> [Highlight] {
    guard scope.documents == nil, scope.pages == nil else { return [] }
    let tagged = String(
      repeating: " AND key IN (SELECT document FROM tags WHERE name = ? AND value = ?)", count: scope.tags.count)
    return try connection.rows(
      """
      SELECT highlights.id, name, documents.id, page, quote, note, changed
      FROM highlights JOIN documents ON document = key
      WHERE stage = 'kept' AND (? OR position IS NULL OR page <= position)\(tagged) ORDER BY key, page, highlights.rowid
      """, [scope.includesUnread] + scope.tags.flatMap { [$0.key, $0.value] as [any SQLValue] }
    ) { row in
      let place = Place(
        document: row[1].text, documentID: row[2].text, page: row[3].int, label: "@\(row[3].int)", isApproximate: false)
      var highlight = Highlight(
        id: row[0].text, place: place, quote: row[4].text, range: nil, note: row[5].text,
        changed: Date(timeIntervalSince1970: row[6].double))
      highlight.isOfDeletedFile = true
      return highlight
    }
  }
}
