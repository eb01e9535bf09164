import FolioCore
import FolioInference
import Foundation

/// Embeds text through OpenAI, Voyage, Ollama or a compatible server.
package struct RemoteEmbedder: Embedder {
  private struct Reply: Decodable {
    struct Item: Decodable {
      let index: Int
      let embedding: [Float]
    }

    let data: [Item]?
    let embeddings: [[Float]]?
  }

  /// Under every service's limits, since no token is shorter than a byte.
  private static let limits: (texts: Int, requestBytes: Int, textBytes: Int) = (128, 100_000, 8_000)

  private let client: ProviderClient
  private let model: String

  package init(_ client: ProviderClient) throws {
    self.client = client
    model = try client.model(for: .embeddings)
  }

  package var identity: String { client.provider.embedderIdentity }

  package func embed(_ texts: [String], as role: EmbeddingRole) async throws -> [[Float]] {
    // OpenAI refuses an empty string.
    var rest = texts.map {
      $0.isEmpty ? " " : String(decoding: (prefix(for: role) + $0).utf8.prefix(Self.limits.textBytes), as: UTF8.self)
    }[...]
    var vectors: [[Float]] = []
    while !rest.isEmpty {
      var bytes = 0
      let batch = rest.prefix(Self.limits.texts).prefix { text in
        bytes += text.utf8.count
        return bytes <= Self.limits.requestBytes
      }
      vectors += try await request(Array(batch), as: role)
      rest = rest.dropFirst(batch.count)
    }
    guard Set(vectors.map(\.count)).count <= 1 else { throw client.strangeReply }
    return vectors
  }

  private func request(_ texts: [String], as role: EmbeddingRole) async throws -> [[Float]] {
    let kind = client.provider.kind
    let required: JSONValue = ["model": .string(model), "input": .array(texts.map(JSONValue.string))]
    let body = required.adding(["input_type": kind == .voyage ? .string(role == .query ? "query" : "document") : nil])
    let data = try await client.fetch(client.request(kind == .ollama ? "api/embed" : "embeddings", body: body))
    guard let reply = try? JSONDecoder().decode(Reply.self, from: data),
      let vectors = reply.embeddings ?? reply.data?.sorted(by: { $0.index < $1.index }).map(\.embedding),
      vectors.count == texts.count
    else { throw client.strangeReply }
    return try vectors.map { vector in
      let length = vector.reduce(0) { $0 + $1 * $1 }.squareRoot()
      guard length.isNormal else { throw client.strangeReply }
      return vector.map { $0 / length }
    }
  }

  /// Open models that were trained with a word before each text, which their servers do not add.
  private func prefix(for role: EmbeddingRole) -> String {
    if model.contains("nomic-embed-text") { return role == .query ? "search_query: " : "search_document: " }
    return ["e5-small", "e5-base", "e5-large"].contains(where: model.contains)
      ? (role == .query ? "query: " : "passage: ") : ""
  }
}
