import FolioCore
import FolioHTTP
import FolioInference
import FolioValues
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
  private static let limits: (texts: Int, textBytes: Int) = (128, 8_000)

  private let client: ProviderClient
  private let model: String
  private let notice: @Sendable (String) -> Void
  private let pacing: Locked<RatePacing> = Locked(RatePacing())

  /// `notice` is told once if the service's rate limit slows the work.
  package init(_ client: ProviderClient, notice: @escaping @Sendable (String) -> Void = { _ in }) throws {
    self.notice = notice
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
    var stalled: TimeInterval = 0
    while !rest.isEmpty {
      var room = pacing.withLock { $0.requestBytes }
      let batch = rest.prefix(Self.limits.texts).prefix { text in
        room -= text.utf8.count
        return room >= 0
      }
      do {
        vectors += try await request(Array(batch), as: role)
        (rest, stalled) = (rest.dropFirst(batch.count), 0)
        pacing.withLock { $0.noteSuccess() }
        let spacing = pacing.withLock { $0.spacing }
        if role != .query, spacing > 0, !rest.isEmpty { try await client.transport.retries.sleep(spacing) }
      } catch let refusal as HTTPRefusal {
        // A person is waiting for a search, which can do with keywords.
        if role == .query { throw client.explain(refusal) }
        stalled += try await wait(after: refusal, stalled: stalled)
      }
    }
    guard Set(vectors.map(\.count)).count <= 1 else { throw client.strangeReply }
    return vectors
  }

  private func wait(after refusal: HTTPRefusal, stalled: TimeInterval) async throws -> TimeInterval {
    let (hasWaited, wait) = pacing.withLock { ($0.hasWaited, $0.wait(after: refusal, stalled: stalled)) }
    guard let wait else { throw client.explain(refusal) }
    if !hasWaited { notice("\(client.provider.name) limits this account's rate, so indexing goes on more slowly.") }
    Trace.note("network: rate limit; waiting \(Int(wait)) s")
    try await client.transport.retries.sleep(wait)
    return wait
  }

  private func request(_ texts: [String], as role: EmbeddingRole) async throws -> [[Float]] {
    let kind = client.provider.kind
    let required: JSONValue = ["model": .string(model), "input": .array(texts.map(JSONValue.string))]
    let body = required.adding(["input_type": kind == .voyage ? .string(role == .query ? "query" : "document") : nil])
    var transport = client.transport
    // Quick retries would only use up the next minute's requests.
    if role != .query { transport.retries.statuses.remove(429) }
    let data = try await transport.fetch(client.request(kind == .ollama ? "api/embed" : "embeddings", body: body)).body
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
