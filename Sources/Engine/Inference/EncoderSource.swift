/// Loads encoders when a search first needs them.
package protocol EncoderSource: Sendable {
  /// Nil where the embedder with this identity cannot be reached.
  func vectors(of questions: [String], from identity: String) async throws -> [[Float]]?
  func reranker() async throws -> any Reranker
  func spanExtractor() async throws -> any SpanExtractor
  /// Loads the reranker, and the reader if asked, where that needs no download.
  func loadAhead(withExtractor: Bool) async
}
