import FolioInference
import Foundation

/// A natural-language inference model that runs in this process.
package struct BertEntailmentModel: EntailmentModel {
  private static let window: Int = 384
  private static let longestHypothesis: Int = 128

  private let encoder: BertEncoder
  private let follows: Int
  private let contradicts: Int

  package init(folder: URL) async throws {
    let labels = try BertWeights.labels(in: folder)
    let indices = ["entailment", "contradiction"].compactMap { name in
      labels.first { $0.key.lowercased() == name && (0..<3).contains($0.value) }?.value
    }
    guard indices.count == 2 else {
      throw BertWeights.unsupported("The entailment model must have the labels entailment and contradiction.")
    }
    (follows, contradicts) = (indices[0], indices[1])
    encoder = try await BertEncoder.load(folder, head: .relevance)
  }

  package func judge(_ hypothesis: String, by premises: [String]) async throws -> [Entailment] {
    let (marks, window) = (encoder.manifest.tokenizer, min(Self.window, encoder.window))
    let second = encoder.tokenizer.ids(of: hypothesis).prefix(min(Self.longestHypothesis, window / 2))
    // RoBERTa has two separators between the texts, where BERT has one.
    let between = Array(repeating: marks.separator, count: encoder.manifest.firstPosition > 0 ? 2 : 1)
    return try await BertEncoder.map(premises) { premise in
      let ids = encoder.tokenizer.ids(of: premise.replacing("\n", with: " ")).prefix(window - second.count - 4)
      let first = [marks.opening] + ids + between
      let odds = try encoder.run(first + second + [marks.separator], secondPart: first.count).map { exp(Double($0)) }
      guard odds.count > max(follows, contradicts) else {
        throw BertWeights.unsupported("The entailment model has fewer outputs than labels.")
      }
      let sum = odds.reduce(0, +)
      return Entailment(follows: odds[follows] / sum, contradicts: odds[contradicts] / sum)
    }
  }
}
