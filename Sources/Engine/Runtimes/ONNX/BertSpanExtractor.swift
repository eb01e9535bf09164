import FolioInference
import Foundation

/// An extractive question-answering model that runs in this process.
package struct BertSpanExtractor: SpanExtractor {
  private static let window: Int = 384
  private static let longestQuestion: Int = 64
  private static let longestAnswer: Int = 40

  private let encoder: BertEncoder
  private let tokenizer: BytePairTokenizer

  package init(folder: URL) async throws {
    encoder = try await BertEncoder.load(folder, head: .span)
    guard let tokenizer = encoder.tokenizer as? BytePairTokenizer else {
      throw BertWeights.unsupported("The reader must be a RoBERTa model.")
    }
    self.tokenizer = tokenizer
  }

  package func findAnswers(in passages: [String], to question: String) async throws -> [AnswerSpan] {
    let (marks, window) = (encoder.manifest.tokenizer, min(Self.window, encoder.window))
    let asked = tokenizer.ids(of: question).prefix(min(Self.longestQuestion, window / 2))
    let first = [marks.opening] + asked + [marks.separator, marks.separator]
    return try await BertEncoder.map(passages) { passage in
      // The model was trained on single paragraphs. A space is as long as a line break, so offsets still hold.
      let flat = String(decoding: passage.utf8.map { $0 == 0x0A ? 0x20 : $0 }, as: UTF8.self)
      let tokens = tokenizer.tokens(of: flat).prefix(window - first.count - 1)
      let logits = try encoder.run(first + tokens.map(\.id) + [marks.separator])
      var best = AnswerSpan(range: 0..<0, margin: -.infinity)
      for start in tokens.indices {
        for end in start..<min(tokens.count, start + Self.longestAnswer) {
          // Pointing at the first token is how the model says that there is no answer.
          let margin = logits[2 * (first.count + start)] + logits[2 * (first.count + end) + 1] - logits[0] - logits[1]
          guard margin > best.margin else { continue }
          best = AnswerSpan(range: tokens[start].range.lowerBound..<tokens[end].range.upperBound, margin: margin)
        }
      }
      return best
    }
  }
}
