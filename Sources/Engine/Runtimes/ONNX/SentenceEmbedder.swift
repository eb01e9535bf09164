import FolioInference
import Foundation

/// An embedder that runs in this process: the mean of a BERT encoder's token vectors.
package struct SentenceEmbedder: Embedder {
  /// What sentence-transformers models are trained on at most. The keyword index still has a longer passage whole.
  private static let window: Int = 256

  package let identity: String
  private let encoder: BertEncoder

  /// `identity` is the repository that `folder` came from.
  package init(folder: URL, identity: String) async throws {
    self.identity = identity
    encoder = try await BertEncoder.load(folder, head: .tokens)
  }

  package func embed(_ texts: [String], as role: EmbeddingRole) async throws -> [[Float]] {
    // The E5 family is trained with these prefixes.
    let prefix = identity.contains("e5-") ? (role == .query ? "query: " : "passage: ") : ""
    let (marks, width) = (encoder.manifest.tokenizer, encoder.manifest.width)
    return try await BertEncoder.map(texts) { text in
      let ids = encoder.tokenizer.ids(of: prefix + text).prefix(min(Self.window, encoder.window) - 2)
      var sum = [Float](repeating: 0, count: width)
      try encoder.run([marks.opening] + ids + [marks.separator]).withUnsafeBufferPointer { tokens in
        sum.withUnsafeMutableBufferPointer { sum in
          for start in stride(from: 0, to: tokens.count, by: width) {
            for column in 0..<width { sum[column] += tokens[start &+ column] }
          }
        }
      }
      let length = max(sum.reduce(0) { $0 + $1 * $1 }.squareRoot(), .leastNormalMagnitude)
      return sum.map { $0 / length }
    }
  }
}
