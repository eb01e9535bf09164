/// What was recognised on a document's scanned pages, as records that only its reader understands.
extension LibraryFile {
  static let recognitionTable: String = """
    CREATE TABLE recognized_pages (
      document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
      number INTEGER NOT NULL,
      record BLOB NOT NULL,
      UNIQUE (document, number)
    );
    """

  package func recognizedPage(_ number: Int, of id: String) throws -> [UInt8]? {
    try read { connection in
      try connection.value(
        "SELECT record FROM recognized_pages WHERE document = ? AND number = ?",
        [Self.key(of: id, on: connection), number], as: \.bytes)
    }
  }

  /// A reading that gets further each time is no crash loop, so this also forgives the earlier attempts.
  package func keepRecognizedPage(_ number: Int, record: [UInt8], of id: String) throws {
    try write { connection in
      let key = try Self.key(of: id, on: connection)
      try connection.execute("INSERT OR REPLACE INTO recognized_pages VALUES (?, ?, ?)", [key, number, record])
      try connection.execute("UPDATE documents SET attempts = min(attempts, 1) WHERE key = ?", [key])
    }
  }
}
