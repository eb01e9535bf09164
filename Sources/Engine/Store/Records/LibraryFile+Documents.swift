import FolioValues
import Foundation

extension LibraryFile {
  /// In the order in which they were added.
  package func documents(tagged tags: [String: String] = [:]) throws -> [Document] {
    let filter = String(
      repeating: " AND key IN (SELECT document FROM tags WHERE name = ? AND value = ?)", count: tags.count)
    var found = try read {
      try Self.documents(" AND replaces IS NULL" + filter, tags.flatMap { [$0.key, $0.value] }, on: $0)
    }
    let leased = try leasedDocuments()
    for index in found.indices { found[index].isLeased = leased.contains(found[index].key) }
    return found
  }

  /// Nil once it has been removed. Its state is never `indexing`.
  package func document(id: String) throws -> Document? {
    try read { try Self.documents(" AND id = ?", [id], on: $0).first }
  }

  /// Nil leaves a field as it is. An empty author, and a tag whose value is nil, are taken away.
  package func edit(
    _ id: String, title: String? = nil, author: String? = nil, tags: [String: String?] = [:], at date: Date = Date()
  ) throws {
    try write { connection in
      let key = try Self.key(of: id, on: connection)
      try Self.set(tags, of: key, on: connection)
      guard title != nil || author != nil else { return }
      try connection.execute(
        "UPDATE documents SET title = coalesce(?, title), author = nullif(coalesce(?, author), ''), edited = ? WHERE key = ?",
        [title, author, date.timeIntervalSince1970, key])
    }
  }

  /// An image file, where the document has a cover.
  package func cover(of id: String) throws -> [UInt8]? {
    try read { try $0.value("SELECT image FROM covers WHERE document = ?", [Self.key(of: id, on: $0)], as: \.bytes) }
  }

  static func key(of id: String, on connection: Connection) throws -> Int {
    let key = try connection.value("SELECT key FROM documents WHERE id = ? AND stage = 'stored'", [id], as: \.int)
    guard let key else { throw FolioError.documentRemoved }
    return key
  }

  static func set(_ tags: [String: String?], of key: Int, on connection: Connection) throws {
    for (name, value) in tags {
      try connection.execute("DELETE FROM tags WHERE document = ? AND name = ?", [key, name])
      if let value { try connection.execute("INSERT INTO tags VALUES (?, ?, ?)", [key, name, value]) }
    }
  }

  static func documents(_ filter: String, _ values: [any SQLValue], on connection: Connection) throws
    -> [Document]
  {
    try connection.rows(Document.selection + filter + " ORDER BY added, key", values) { row in
      var document = Document(row)
      try connection.forEachRow("SELECT name, value FROM tags WHERE document = ?", [document.key]) {
        document.tags[$0[0].text] = $0[1].text
      }
      return document
    }
  }
}
