import Foundation

/// A service that writes answers or embeds text in place of Folio's own models. Its key is kept elsewhere.
public struct Provider: Sendable, Hashable, Codable, Identifiable {
  /// What a provider is used for. Later releases may add uses.
  public struct Purpose: RawRepresentable, Sendable, Hashable, Codable {
    /// The use's stable name.
    public let rawValue: String

    /// Makes a use from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Writing answers, summaries and chats.
    public static let answers: Purpose = Purpose(rawValue: "answers")
    /// Turning passages and questions into vectors for search.
    public static let embeddings: Purpose = Purpose(rawValue: "embeddings")
  }

  /// The name that commands take.
  public let name: String
  /// Which API it speaks.
  public let kind: Kind
  /// The API's base address; nil for a part of the system.
  public let url: URL?
  /// The model that writes: the one chosen, or else the kind's usual one, which later releases may change.
  public var model: String? {
    get { chosenModel ?? kind.traits?.model }
    set { chosenModel = newValue }
  }
  /// The model that embeds: the one chosen, or else the kind's usual one. Once it has been put to use it stays, since
  /// its vectors are stored.
  public var embeddingModel: String? {
    get { chosenEmbeddingModel ?? kind.traits?.embeddingModel }
    set { chosenEmbeddingModel = newValue }
  }
  private var chosenModel: String?
  private var chosenEmbeddingModel: String?
  /// The uses that the person has agreed to.
  package var consents: [Purpose] = []

  /// The name.
  public var id: String { name }

  /// Where text is sent, as a person would be told.
  public var place: String {
    url.map { $0.hostAndPort + ($0.isLoopback ? ", a server on this device" : "") } ?? "this device"
  }

  /// Checks the name and the address. What is left out is the kind's usual value.
  public init(
    kind: Kind, name: String? = nil, address: String? = nil, model: String? = nil, embeddingModel: String? = nil
  ) throws {
    guard let traits = kind.traits else {
      throw FolioError(
        .usage, "That is not a kind of provider.",
        next: "The kinds are \(Kind.all.map(\.rawValue).joined(separator: ", ")).")
    }
    self.kind = kind
    self.name = name?.lowercased() ?? kind.rawValue
    guard self.name != "local",
      self.name.range(of: #"^[a-z0-9][a-z0-9._-]{0,39}\z"#, options: .regularExpression) != nil
    else {
      throw FolioError(
        .usage, "A provider's name is up to 40 letters, digits and hyphens, and not “local”.",
        next: "Choose another name.")
    }
    url = try traits.address.map { try Self.url(address ?? $0, kind: kind) }
    (chosenModel, chosenEmbeddingModel) = (model, embeddingModel)
  }

  private enum CodingKeys: String, CodingKey {
    case name, kind, url, chosenModel, consents
    case chosenEmbeddingModel = "embeddingModel"
  }

  /// Release 0.1 stored the usual model here as if it had been chosen.
  private enum FormerKeys: String, CodingKey {
    case model
  }

  /// Reads a stored provider.
  public init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    name = try values.decode(String.self, forKey: .name)
    kind = try values.decode(Kind.self, forKey: .kind)
    url = try values.decodeIfPresent(URL.self, forKey: .url)
    consents = try values.decode([Purpose].self, forKey: .consents)
    chosenEmbeddingModel = try values.decodeIfPresent(String.self, forKey: .chosenEmbeddingModel)
    let former = try decoder.container(keyedBy: FormerKeys.self).decodeIfPresent(String.self, forKey: .model)
    let formerChoice = former == kind.traits?.firstModel ? nil : former
    chosenModel = try values.decodeIfPresent(String.self, forKey: .chosenModel) ?? formerChoice
  }

  /// What the model's profiles are stored under. Those of the usual model stay with it when it changes.
  package var profileKey: String { "\(name)/\(chosenModel ?? kind.traits?.firstModel ?? "")" }

  /// The model for a use, where one is chosen.
  public func model(for purpose: Purpose) -> String? { purpose == .embeddings ? embeddingModel : model }

  /// Stored beside the vectors. One model name on two servers may be two models.
  package var embedderIdentity: String { "\(kind.rawValue):\(embeddingModel ?? "")@\(url?.hostAndPort ?? "device")" }

  private static func url(_ address: String, kind: Kind) throws -> URL {
    // The address is not quoted: it may hold a key.
    guard var parts = URLComponents(string: address), ["http", "https"].contains(parts.scheme),
      parts.host?.isEmpty == false,
      parts.user == nil, parts.password == nil, parts.query == nil, parts.fragment == nil
    else {
      throw FolioError(
        .usage, "A provider's address starts with http:// or https://, and holds no key, password or query.",
        next: "Give one such as http://127.0.0.1:8080/v1.")
    }
    let ending = kind == .ollama ? "(/api|/v1)?/*$" : "(/chat/completions|/messages|/embeddings)?/*$"
    parts.path = parts.path.replacingOccurrences(of: ending, with: "", options: .regularExpression)
    if parts.path.isEmpty, kind != .ollama { parts.path = "/v1" }
    guard let url = parts.url else {
      throw FolioError(.usage, "The provider's address is not valid.", next: "Correct it.")
    }
    return url
  }
}
