/// Reads a question and a passage together, which is slower and more exact than comparing vectors.
package protocol Reranker: Sendable {
  /// One logit for each passage, in order. Higher is more relevant.
  func score(_ passages: [String], for question: String) async throws -> [Float]
}
