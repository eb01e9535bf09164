/// Points at the words of a passage that answer a question, and tells a passage that is merely on the topic.
package protocol SpanExtractor: Sendable {
  /// The likeliest answer in each passage, in order.
  func findAnswers(in passages: [String], to question: String) async throws -> [AnswerSpan]
}

package struct AnswerSpan: Sendable {
  /// UTF-8 offsets in the passage. They may fall inside a character.
  package let range: Range<Int>
  /// The log odds of these words against there being no answer.
  package let margin: Float

  package init(range: Range<Int>, margin: Float) {
    self.range = range
    self.margin = margin
  }
}
