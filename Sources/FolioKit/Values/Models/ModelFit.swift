/// How well a model suits this device. Later releases may add verdicts.
public struct ModelFit: RawRepresentable, Sendable, Hashable, Codable {
  /// The verdict's stable name.
  public let rawValue: String

  /// Makes a verdict from its name.
  public init(rawValue: String) { self.rawValue = rawValue }

  /// It fits in memory and writes at reading speed.
  public static let good: ModelFit = ModelFit(rawValue: "good")
  /// It fits in memory, but the wait for an answer is long.
  public static let slow: ModelFit = ModelFit(rawValue: "slow")
  /// It needs more memory than the device can spare.
  public static let tooLarge: ModelFit = ModelFit(rawValue: "too-large")
  /// The linked llama.cpp cannot load it.
  public static let unsupported: ModelFit = ModelFit(rawValue: "unsupported")
}
