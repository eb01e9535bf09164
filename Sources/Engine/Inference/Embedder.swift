/// Turns text into vectors whose dot product measures similarity of meaning.
package protocol Embedder: Sendable {
  /// Stored beside the vectors, so that those of two embedders are never compared.
  var identity: String { get }

  /// One vector of unit length for each text, in order.
  func embed(_ texts: [String], as role: EmbeddingRole) async throws -> [[Float]]
}

/// Some embedders encode a question differently from the text that answers it.
package enum EmbeddingRole: Sendable {
  case query
  case passage
}
