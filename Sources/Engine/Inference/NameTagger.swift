/// Tells people's names from those of places and things.
package protocol NameTagger: Sendable {
  /// For each sentence, the probability that `name` is a person's where it first stands there.
  func chancesOfPerson(named name: String, in sentences: [String]) async throws -> [Double]
}
