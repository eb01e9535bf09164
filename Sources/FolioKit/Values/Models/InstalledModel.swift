/// A model on this device. It is stored as `model.json` beside the model's files.
public struct InstalledModel: Sendable, Hashable, Codable, Identifiable {
  /// What a model is for. Later releases add kinds.
  public struct Kind: RawRepresentable, Sendable, Hashable, Codable {
    /// The kind's stable name.
    public let rawValue: String

    /// Makes a kind from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Writes answers and chats.
    public static let language: Kind = Kind(rawValue: "language")
    /// Embeds or ranks passages for search.
    public static let encoder: Kind = Kind(rawValue: "encoder")
  }

  /// One of a model's files.
  package struct File: Sendable, Hashable, Codable {
    /// The path inside the model's folder.
    package let path: String
    /// The size when it was installed.
    package let bytes: Int
    /// The SHA-256 when it was installed, in hexadecimal.
    package let sha256: String

    package init(path: String, bytes: Int, sha256: String) {
      self.path = path
      self.bytes = bytes
      self.sha256 = sha256
    }
  }

  /// Where a model came from.
  package struct Source: Sendable, Hashable, Codable, CustomStringConvertible {
    /// The Hugging Face repository, or nil for a model from this device.
    package var repository: String?
    /// The commit that was downloaded.
    package var revision: String?
    /// The GGUF file in the repository, or the local path.
    package var path: String?

    /// The source as `model install` takes it.
    package var description: String { [repository, path].compactMap { $0 }.joined(separator: "/") }

    package init(repository: String? = nil, revision: String? = nil, path: String? = nil) {
      self.repository = repository
      self.revision = revision
      self.path = path
    }
  }

  /// What a language model's file says of itself.
  package struct Details: Sendable, Hashable, Codable {
    /// llama.cpp's name for the architecture.
    package let architecture: String
    /// The number of weights.
    package let parameters: Int
    /// The type that most of the weights are stored in, such as `Q8_0`.
    package let quantisation: String
    /// The most tokens that the model was trained to read.
    package let contextLength: Int
    /// The family of its chat template.
    package let chatFormat: String
    package let cacheBytesPerToken: Int

    package init(
      architecture: String, parameters: Int, quantisation: String, contextLength: Int, chatFormat: String,
      cacheBytesPerToken: Int
    ) {
      self.architecture = architecture
      self.parameters = parameters
      self.quantisation = quantisation
      self.contextLength = contextLength
      self.chatFormat = chatFormat
      self.cacheBytesPerToken = cacheBytesPerToken
    }
  }

  /// The name of the model's folder.
  public package(set) var id: String
  /// The name that commands take.
  public package(set) var name: String
  /// What the model is for.
  public let kind: Kind
  /// Where it came from.
  package let source: Source
  /// The licence that its publisher names.
  public let licence: String?
  /// Its files. Of a language model, the first is the one to load.
  package var files: [File] = []
  /// Nil for an encoder.
  package var details: Details?

  /// The size of its files.
  public var bytes: Int { files.reduce(0) { $0 &+ $1.bytes } }

  /// An encoder's weights may give way to the graph that is made from them.
  package func canLack(_ file: File) -> Bool { kind == .encoder && file.path.hasSuffix(".safetensors") }

  package init(
    id: String, name: String, kind: Kind, source: Source, licence: String?, files: [File] = [], details: Details? = nil
  ) {
    self.id = id
    self.name = name
    self.kind = kind
    self.source = source
    self.licence = licence
    self.files = files
    self.details = details
  }
}
