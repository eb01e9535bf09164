import FolioText
import Foundation

/// A document's reading position. It also keeps the last words read, by which it is found again
/// when a rebuild moves the pages.
struct ReadingPosition {
  private static let anchorLength: Int = 120

  let document: Int
  let connection: Connection

  /// Page 0 means that nothing has been read; nil lifts the limit.
  func set(_ page: Int?) throws {
    try connection.execute("UPDATE documents SET position = ? WHERE key = ?", [page, document])
    let sql = "SELECT text FROM pages WHERE document = ? AND number = ?"
    let text = try connection.value(sql, [document, page], as: \.text) ?? ""
    try connection.execute(
      "INSERT OR REPLACE INTO position_anchors (document, words, changed) VALUES (?, ?, ?)",
      [document, String(text.suffix(Self.anchorLength)), Date().timeIntervalSince1970])
  }

  /// Moves the position to the page that now ends with its words. If they are now inside a page,
  /// it stops before that page, whose rest is unread.
  func findAgain() throws {
    guard let old = try connection.value("SELECT position FROM documents WHERE key = ?", [document], as: \.int),
      let words = try connection.value("SELECT words FROM position_anchors WHERE document = ?", [document], as: \.text),
      !words.isEmpty
    else { return }
    var found: [Int] = []
    let phrase = LoosePhrase(words)
    try connection.forEachRow("SELECT number, text FROM pages WHERE document = ?", [document]) { row in
      let text = row[1].text
      guard let match = phrase.ranges(in: text).last else { return }
      let endsPage = Analyzer.terms(of: text[bytes: match.upperBound..<text.utf8.count]).isEmpty
      found.append(row[0].int - (endsPage ? 0 : 1))
    }
    guard let nearest = found.min(by: { abs($0 - old) < abs($1 - old) }) else { return }
    try connection.execute("UPDATE documents SET position = ? WHERE key = ?", [nearest, document])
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
