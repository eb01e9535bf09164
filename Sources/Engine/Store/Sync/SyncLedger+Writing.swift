import FolioText
import Foundation

extension SyncLedger {
  /// Makes the library agree with a fact, or with nil its absence. A page that has to be estimated errs towards
  /// showing less: a position earlier, and what it hides later.
  package func apply(_ fact: SyncRecord?, for key: SyncRecord.Key) throws {
    guard let document = key.documents.first.flatMap({ documents[$0] }) else { return }
    let now = Date().timeIntervalSince1970
    switch fact {
    case nil: try remove(key, of: document.key)
    case .title(let text):
      try connection.execute("UPDATE documents SET title = ?, edited = ? WHERE key = ?", [text, now, document.key])
    case .author(let name):
      try connection.execute("UPDATE documents SET author = ?, edited = ? WHERE key = ?", [name, now, document.key])
    case .tag(let name, let value): try LibraryFile.set([name: value], of: document.key, on: connection)
    case .position(let page, let lastWords):
      try ReadingPosition(document: document.key, connection: connection).set(
        PageMap.Anchor(page: page.number, text: lastWords), ofCopyWith: page.count)
    case .highlight(let page, let quote, let before, let note, let changed):
      try connection.execute(
        """
        INSERT INTO highlights (id, document, page, quote, before, note, changed) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET note = excluded.note, changed = excluded.changed
        """, [key.item, document.key, page.moved(into: document.pages), quote, before, note, changed])
    case .history(let asked, let question, let answer, let rating, let sources):
      let entry = try connection.value(
        """
        INSERT INTO history (id, asked, question, answer, rating) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET rating = excluded.rating RETURNING key
        """, [key.item, asked, question, answer, rating], as: \.int)
      for (hash, page) in sources {
        guard let source = documents[hash] else { continue }
        try connection.execute(
          "INSERT OR IGNORE INTO history_sources (entry, document, last_page) VALUES (?, ?, ?)",
          [entry, source.key, page.moved(into: source.pages)])
      }
    }
  }

  private func remove(_ key: SyncRecord.Key, of document: Int) throws {
    switch key.kind {
    case .title, .author: break
    case .tag: try LibraryFile.set([key.item: nil], of: document, on: connection)
    case .position: try ReadingPosition(document: document, connection: connection).set(nil)
    case .highlight: try connection.execute("DELETE FROM highlights WHERE id = ?", [key.item])
    case .history: try connection.execute("DELETE FROM history WHERE id = ?", [key.item])
    }
  }
}
