import FolioInference
import FolioKit

/// How fast this device indexes and writes, measured on a fixed text.
public struct DeviceSpeed: Sendable {
  /// About a passage's worth of words.
  private static let passage: String = String(
    repeating: "Before a long ride, check that the brakes bite, the tyres are firm and the lamps are bright. ", count: 5
  )

  /// Passages embedded in a second.
  public let passages: Double
  /// The language model's tokens a second in reading a prompt; nil with no model on this device.
  public private(set) var reading: Double?
  /// The same in writing.
  public private(set) var writing: Double?

  /// Loading is left out of every figure.
  init(measuring folio: Folio) async throws {
    let embedder = try await folio.encoders.embedder(folio.settings.entry(named: "encoders.embedder").value)
    let (texts, start) = ((1...32).map { "\($0). \(Self.passage)" }, ContinuousClock.now)
    _ = try await embedder.embed(texts, as: .passage)
    passages = Double(texts.count) / (start.duration(to: .now) / .seconds(1))
    guard try folio.models.active()?.local != nil else { return }

    let model = try await folio.models.registry.languageModel()
    for try await _ in model.generate(GenerationRequest(messages: [ChatMessage(.user, "Hello.")], maxTokens: 1)) {}
    let prompt = [ChatMessage(.user, Self.passage + "Now tell a long story about such a ride.")]
    let asked = ContinuousClock.now
    var firstWord: ContinuousClock.Instant?
    for try await event in model.generate(GenerationRequest(messages: prompt, maxTokens: 32)) {
      let first = firstWord ?? .now
      firstWord = first
      guard case .finished(let promptTokens, let replyTokens, _) = event, replyTokens > 1 else { continue }
      reading = Double(promptTokens) / (asked.duration(to: first) / .seconds(1))
      writing = Double(replyTokens - 1) / (first.duration(to: .now) / .seconds(1))
    }
    try Task.checkCancellation()
  }
}
