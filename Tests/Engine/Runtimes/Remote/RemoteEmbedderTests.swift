import FolioCore
import FolioInference
import FolioRemote
import FolioValues
import Foundation
import TestSupport
import Testing

struct RemoteEmbedderTests {
  /// Embeds a text as [its length, 1], in reverse order, and keeps to OpenAI's rule against an empty input.
  private static func embeddings(_ request: LoopbackServer.Request) -> LoopbackServer.Reply {
    let inputs = request.json["input"].elements.compactMap(\.string)
    guard request.target == "/v1/embeddings", !inputs.contains(""), inputs.count <= 1_000 else { return .init(400) }
    let data: [JSONValue] = inputs.enumerated().reversed().map {
      ["object": "embedding", "index": JSONValue($0), "embedding": [JSONValue($1.count), JSONValue(1)]]
    }
    return .init(200, JSONValue.object([.init("data", .array(data))]).text)
  }

  @Test(arguments: [Provider.Kind.openAI, .voyage])
  func vectorsComeInOrderWithUnitLength(kind: Provider.Kind) async throws {
    let service = try FakeService(kind, chunkSize: 4_096, respond: Self.embeddings)
    let vectors = try await RemoteEmbedder(service.client).embed(
      (0..<300).map { String(repeating: "a", count: $0) }, as: .passage)
    #expect(vectors.map { Int(($0[0] / $0[1]).rounded()) } == [1] + (1..<300))
    #expect(vectors.allSatisfy { abs($0[0] * $0[0] + $0[1] * $0[1] - 1) < 1e-5 })
    _ = try await RemoteEmbedder(service.client).embed(["q"], as: .query)
    let types = service.bodies.map { $0["input_type"].string }
    #expect(types == (kind == .voyage ? ["document", "document", "document", "query"] : [nil, nil, nil, nil]))
  }

  @Test(arguments: [Provider.Kind.openAI, .voyage])
  func refusalsAreRetriedOrNamed(kind: Provider.Kind) async throws {
    let busy = try FakeService(kind) {
      $0.number < 2 ? .init([429, 529][$0.number], #"{"detail":"Busy"}"#) : Self.embeddings($0)
    }
    #expect(try await RemoteEmbedder(busy.client).embed(["a"], as: .query).count == 1)
    let replies: [(LoopbackServer.Reply, FolioError.Code)] = [
      (.init(401, #"{"detail":"Provided API key is invalid."}"#), .unauthorized), (.init(429), .rateLimited),
      (.init(200, #"{"error":{"message":"Oops"}}"#), .serverError), (.init(200, #"{"data":[]}"#), .serverError),
      (.init(200, #"{"data":[{"index":0,"embedding":[0,0]}]}"#), .serverError),
    ]
    for (reply, code) in replies {
      let service = try FakeService(kind, reply)
      #expect(
        await #expect(throws: FolioError.self) { try await RemoteEmbedder(service.client).embed(["a"], as: .query) }?
          .code == code)
    }
  }

  /// Voyage without a payment method, on a clock that only waiting moves. A refused request counts too.
  @Test func tightestRateLimitIsMetAndTheWorkFinished() async throws {
    let (clock, log, notices) = (Locked(0.0), Locked<[(time: Double, tokens: Int)]>([]), Locked(0))
    let sleep: @Sendable (TimeInterval) -> Void = { wait in clock.withLock { $0 += wait } }
    let service = try FakeService(.voyage, chunkSize: 4_096, sleep: sleep) { request in
      let (now, tokens) = (clock.withLock { $0 }, request.body.count / 4)
      return log.withLock { log in
        let minute = log.filter { $0.time > now - 60 }
        let isAllowed = minute.count < 3 && minute.reduce(tokens) { $0 + $1.tokens } <= 10_000
        log.append((now, isAllowed ? tokens : 0))
        return isAllowed
          ? Self.embeddings(request) : .init(429, #"{"detail":"reduced rate limits of 3 RPM and 10K TPM"}"#)
      }
    }
    let embedder = try RemoteEmbedder(service.client) { _ in notices.withLock { $0 += 1 } }
    let vectors = try await embedder.embed((0..<200).map { String(repeating: "a", count: 500 + $0) }, as: .passage)
    #expect(vectors.map { Int(($0[0] / $0[1]).rounded()) } == Array(500..<700))
    #expect(notices.withLock { $0 } == 1)
    // The limit itself allows these 30,000 tokens in three minutes.
    #expect(clock.withLock { $0 } < 6 * 60)
  }

  @Test(arguments: [("Busy", 15), ("insufficient_quota", 1)])
  func limitThatNeverLiftsEndsTheWaiting(code: String, requests: Int) async throws {
    let service = try FakeService(.openAI, .init(429, #"{"error":{"code":"\#(code)"}}"#))
    let error = await #expect(throws: FolioError.self) {
      try await RemoteEmbedder(service.client).embed(["a"], as: .passage)
    }
    #expect(error?.code == .rateLimited)
    #expect(service.server.requests.count == requests)
  }
}
