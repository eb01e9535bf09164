import FolioInference
import FolioValues

/// A named way of running one model. It shapes how the model writes, never what it may read or what is checked.
@_documentation(visibility: package)
public struct Profile: Sendable, Hashable, Codable, Identifiable {
  /// The name of the profile that every model has.
  package static let defaultName: String = "default"

  /// Its name, which is unique for the model.
  public internal(set) var name: String
  /// Instructions for the model. Empty means Folio's own.
  public var systemPrompt: String = ""
  /// How freely a chat's words are chosen, from 0 to 2.
  public var temperature: Double = 0.6
  /// The share of likelihood that words are drawn from, above 0 and up to 1.
  public var topP: Double = 0.9
  /// How many of the likeliest words are drawn from; 0 means all.
  public var topK: Int = 40
  /// From 1, none, to 2.
  public var repetitionPenalty: Double = 1.1
  /// Makes a chat repeatable. Nil means a new seed for each reply.
  public var seed: Int?
  /// How many tokens the model keeps in view. Nil means the model's usual size.
  public var contextSize: Int?
  /// The most tokens in one reply. Nil leaves it to Folio.
  public var answerLength: Int?

  /// The name.
  public var id: String { name }

  package init(name: String = Profile.defaultName) { self.name = name }

  package var sampling: Sampling {
    Sampling(
      temperature: temperature, topP: topP, topK: topK, repetitionPenalty: repetitionPenalty,
      seed: seed.map(UInt32.init(clamping:)))
  }

  /// `longestContext` is the model's own limit, where it is known.
  package func validate(longestContext: Int?) throws {
    func require(_ holds: Bool, _ rule: String) throws {
      guard holds else { throw FolioError(.usage, rule, next: "The profile was not changed.") }
    }
    let longest = max(512, longestContext ?? 2_000_000)
    try require(
      (1...60).contains(name.count) && name.first != " " && name.last != " "
        && !name.unicodeScalars.contains { $0.properties.generalCategory == .control },
      "A profile's name must be one line of 1 to 60 characters.")
    try require(systemPrompt.utf8.count <= 8_000, "The system prompt must be at most 8,000 bytes.")
    try require((0...2).contains(temperature), "The temperature must be from 0 to 2.")
    try require(topP > 0 && topP <= 1, "Top-p must be above 0 and at most 1.")
    try require((0...1_000).contains(topK), "Top-k must be from 0 to 1000.")
    try require((1...2).contains(repetitionPenalty), "The repetition penalty must be from 1 to 2.")
    try require((0...Int(Int32.max)).contains(seed ?? 0), "The seed must be from 0 to \(Int32.max).")
    try require(
      (512...longest).contains(contextSize ?? 512), "The context size must be from 512 to \(longest) for this model.")
    let longestAnswer = (contextSize ?? longest) / 2
    try require(
      (16...longestAnswer).contains(answerLength ?? 16),
      "The answer length must be from 16 to \(longestAnswer), half the context.")
  }
}
