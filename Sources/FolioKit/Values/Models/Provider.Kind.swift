extension Provider {
  /// Which API a provider speaks. Later releases add kinds.
  public struct Kind: RawRepresentable, Sendable, Hashable, Codable {
    /// The name that `provider add` takes.
    public let rawValue: String

    /// Makes a kind from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Anthropic's Messages API.
    public static let anthropic: Kind = Kind(rawValue: "anthropic")
    /// OpenAI's own service.
    public static let openAI: Kind = Kind(rawValue: "openai")
    /// Any server with OpenAI's API, such as llama.cpp's.
    public static let compatible: Kind = Kind(rawValue: "openai-compatible")
    /// Ollama.
    public static let ollama: Kind = Kind(rawValue: "ollama")
    /// Voyage AI's embeddings.
    public static let voyage: Kind = Kind(rawValue: "voyage")
    /// The system's own language model and NaturalLanguage embeddings, on Apple's devices.
    public static let apple: Kind = Kind(rawValue: "apple")

    /// The kinds of this release.
    public static let all: [Kind] = [.anthropic, .openAI, .compatible, .ollama, .voyage, .apple]

    /// What a provider of this kind can do.
    public var purposes: [Purpose] {
      self == .anthropic ? [.answers] : self == .voyage ? [.embeddings] : [.answers, .embeddings]
    }

    /// Whether the service always wants a key.
    package var needsKey: Bool { traits?.keyVariable != nil }

    package var traits: Traits? {
      switch self {
      case .anthropic:
        Traits(
          address: "https://api.anthropic.com/v1", keyVariable: "ANTHROPIC_API_KEY", model: "claude-haiku-4-5",
          firstModel: "claude-haiku-4-5")
      case .openAI:
        Traits(
          address: "https://api.openai.com/v1", keyVariable: "OPENAI_API_KEY", model: "gpt-6-luna",
          firstModel: "gpt-4.1-mini",
          embeddingModel: "text-embedding-3-small")
      case .voyage:
        Traits(address: "https://api.voyageai.com/v1", keyVariable: "VOYAGE_API_KEY", embeddingModel: "voyage-4")
      case .compatible: Traits(address: "http://127.0.0.1:8080/v1")
      case .ollama: Traits(address: "http://127.0.0.1:11434")
      case .apple: Traits(model: "system", firstModel: "system", embeddingModel: "contextual")
      default: nil
      }
    }
  }

  /// A kind's usual values.
  package struct Traits: Sendable {
    package var address: String?
    package var keyVariable: String?
    var model: String?
    /// The usual model of release 0.1, whose name is in stored settings.
    var firstModel: String?
    var embeddingModel: String?
  }
}
