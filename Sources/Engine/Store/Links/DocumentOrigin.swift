/// Which file a document came from.
package struct DocumentOrigin: Sendable {
  package let key: Int
  package let id: String
  package let hash: String
  package let path: String
  /// Nil for a copy that follows no file.
  package let link: Int?
  /// True when its file was deleted, and only what the person wrote is left.
  package let isKept: Bool
  package let isAskable: Bool
  package let hasVectors: Bool
}

extension LibraryFile {
  /// Oldest first.
  package func origins() throws -> [DocumentOrigin] {
    try read { connection in
      try connection.rows(
        """
        SELECT key, id, hash, origin, link, stage = 'kept', askable, embedder IS NOT NULL OR wants_vectors
        FROM documents LEFT JOIN indexes ON document = key
        WHERE stage IN ('stored', 'kept') AND replaces IS NULL ORDER BY key
        """
      ) {
        DocumentOrigin(
          key: $0[0].int, id: $0[1].text, hash: $0[2].text, path: $0[3].text, link: $0[4].optionalInt,
          isKept: $0[5].bool, isAskable: $0[6].bool, hasVectors: $0[7].bool)
      }
    }
  }

  /// Makes documents follow these files. A title that was only the file's name changes with it.
  package func follow(_ files: [(document: DocumentOrigin, file: LinkedFile, tags: [String: String])]) throws {
    guard !files.isEmpty else { return }
    func name(_ path: String) -> String {
      String(decoding: path.utf8.split(separator: 0x2F).last ?? path[...].utf8, as: UTF8.self)
    }
    try write { connection in
      for (document, file, tags) in files {
        try connection.execute(
          """
          UPDATE documents SET origin = ?, link = ?, name = ?, title = iif(edited IS NULL AND title = ?, ?, title)
          WHERE key = ?
          """,
          [
            file.path, file.link, name(file.path), name(document.path).withoutExtension,
            name(file.path).withoutExtension, document.key,
          ])
        if connection.changedRows > 0 { try Self.set(tags, of: document.key, on: connection) }
      }
    }
  }
}
