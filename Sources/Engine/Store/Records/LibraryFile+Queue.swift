import FolioValues

/// Changes to documents' places in the queue. A document that has been removed meanwhile is passed over.
extension LibraryFile {
  private static let isFinished: String =
    "NOT needs_reading AND key IN (SELECT document FROM indexes WHERE embedder IS NOT NULL)"

  /// Puts documents back in line, as if they had just been added.
  package func queue(_ ids: [String], order: IndexingRequest, rereading: Bool = false) throws {
    guard !ids.isEmpty else { return }
    try write { connection in
      for id in ids {
        let keys = try connection.rows(
          """
          UPDATE documents SET paused = 0, attempts = 0, failure_code = NULL, failure_cause = NULL, failure_next = NULL,
            wants_vectors = ?, needs_reading = needs_reading OR ?,
            password = iif(format IS NULL, coalesce(?, password), password), encoding = coalesce(?, encoding)
          WHERE id = ? RETURNING key
          """, [order.wantsVectors, rereading, order.password, order.encoding, id]
        ) { $0[0].int }
        for key in keys { try Self.set(order.tags, of: key, on: connection) }
      }
    }
  }

  /// Whichever process is working on them stops within a batch.
  package func pause(_ ids: [String]) throws {
    try update(ids, "paused = failure_code IS NULL AND (wants_vectors OR NOT (\(Self.isFinished)))")
  }

  /// Unlike `queue`, it leaves a pause as it is.
  package func setWantsVectors(_ wants: Bool, of ids: [String]) throws {
    if !ids.isEmpty { try update(ids, "wants_vectors = ?", [wants]) }
  }

  /// Drops what is left to do for documents that can be asked as they are.
  package func dropWork(_ ids: [String]) throws {
    try update(ids, "paused = 0, wants_vectors = 0, needs_reading = NOT askable")
  }

  /// What the person said that a document's text is in.
  package func encoding(of id: String) throws -> String? {
    try read { try $0.value("SELECT encoding FROM documents WHERE id = ?", [id], as: \.text) }
  }

  package func setAttempts(_ count: Int, of id: String) throws { try update([id], "attempts = ?", [count]) }

  package func fail(_ id: String, with error: FolioError) throws {
    try update(
      [id], "failure_code = ?, failure_cause = ?, failure_next = ?, paused = 0",
      [error.code.rawValue, error.cause, error.nextStep])
  }

  /// Opens the document to questions, now that it has all its vectors.
  package func finishEmbedding(_ id: String) throws {
    try write {
      try $0.execute(
        "UPDATE documents SET askable = 1, wants_vectors = 0, paused = 0 WHERE id = ? AND stage = 'stored' AND \(Self.isFinished)",
        [id])
    }
  }

  /// Opens a document that has been read to questions by keyword.
  package func finishWithKeywords(_ id: String) throws {
    try update([id], "askable = key IN (SELECT document FROM indexes)")
  }

  private func update(_ ids: [String], _ change: String, _ values: [any SQLValue] = []) throws {
    try write { connection in
      for id in ids {
        try connection.execute("UPDATE documents SET \(change) WHERE id = ? AND stage = 'stored'", values + [id])
      }
    }
  }
}
