/// The vectors of a document's last edition, by the text that each was made from.
package struct EarlierVectors: Sendable {
  /// `QuantizedVector.packed`, by a hash that lasts as long as the process. The texts would be far more to hold.
  fileprivate var packed: [Int: ArraySlice<UInt8>] = [:]

  package subscript(text: String) -> [Float]? {
    packed[text.hashValue]?.withUnsafeBytes { bytes in
      let scale = Float(packedIn: bytes, at: 0)
      return bytes.dropFirst(4).map { Float(Int8(bitPattern: $0)) * scale }
    }
  }
}

extension LibraryFile {
  /// Nil unless the document is a new edition of one that has this embedder's vectors.
  package func earlierVectors(for key: Int, embedder: String) throws -> EarlierVectors? {
    let earlier: (document: Int, revision: Int, blocks: [VectorBlock])? = try read { connection in
      let sql = """
        SELECT document, revision FROM indexes WHERE document = (SELECT replaces FROM documents WHERE key = ?)
        """
      return try connection.rows(sql, [key]) { ($0[0].int, $0[1].int) }.first.map { document, revision in
        (document, revision, try indexCache.vectors(revision: revision, embedder: embedder, on: connection))
      }
    }
    guard let earlier else { return nil }
    var vectors = EarlierVectors()
    for block in earlier.blocks where !block.ordinals.isEmpty {
      let batch = try embeddingBatch(
        document: earlier.document, embedder: embedder, from: block.ordinals.lowerBound, limit: block.ordinals.count)
      guard let batch, batch.revision == earlier.revision else { break }
      let size = block.packed.count / block.ordinals.count
      for (index, text) in batch.texts.enumerated() {
        vectors.packed[text.hashValue] = block.packed[index * size..<(index + 1) * size]
      }
    }
    return vectors
  }
}
