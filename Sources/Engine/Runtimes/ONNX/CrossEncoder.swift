import FolioInference
import Foundation

/// A reranker that runs in this process.
package struct CrossEncoder: Reranker {
  private static let window: Int = 320
  private static let longestQuestion: Int = 64

  private let encoder: BertEncoder

  package init(folder: URL) async throws {
    encoder = try await BertEncoder.load(folder, head: .relevance)
  }

  package func score(_ passages: [String], for question: String) async throws -> [Float] {
    let (marks, window) = (encoder.manifest.tokenizer, min(Self.window, encoder.window))
    let asked = encoder.tokenizer.ids(of: question).prefix(min(Self.longestQuestion, window / 2))
    let first = [marks.opening] + asked + [marks.separator]
    return try await BertEncoder.map(passages) { passage in
      let second = encoder.tokenizer.ids(of: passage).prefix(window - first.count - 1)
      return try encoder.run(first + second + [marks.separator], secondPart: first.count).first ?? -.infinity
    }
  }
}
