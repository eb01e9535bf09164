/// Judges whether one text follows from another.
package protocol EntailmentModel: Sendable {
  /// What each premise says of the hypothesis, in order.
  func judge(_ hypothesis: String, by premises: [String]) async throws -> [Entailment]
}

/// Probabilities. What is left of 1 is the chance that the premise says nothing either way.
package struct Entailment: Sendable {
  package let follows: Double
  package let contradicts: Double

  package init(follows: Double, contradicts: Double) {
    self.follows = follows
    self.contradicts = contradicts
  }
}
