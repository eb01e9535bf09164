import FolioCore
import FolioHTTP
import FolioValues
import Foundation
import TestSupport
import Testing

struct TransportTests {
  private let waits: Locked<[TimeInterval]> = Locked([])

  private func transport(_ onURLSession: Bool) -> Transport {
    var retries = RetryPolicy()
    retries.sleep = { [waits] delay in waits.withLock { $0.append(delay) } }
    var transport = Transport(retries: retries)
    transport.forcesURLSession = onURLSession
    return transport
  }

  @Test func offlineModeOpensNoConnection() async throws {
    let server = try LoopbackServer { _ in .init(200, "hello") }
    let error = await #expect(throws: FolioError.self) {
      try await Transport(isOffline: { true }).fetch(HTTPRequest(server.url))
    }
    #expect(error?.code == .offline)
    #expect(server.requests.isEmpty)
  }

  @Test(arguments: [false, true])
  func keyFollowsARedirectOnlyWithinItsHost(onURLSession: Bool) async throws {
    let other = try LoopbackServer { _ in .init(200, "content") }
    let first = try LoopbackServer { request in
      .init(302, headers: ["Location": request.number == 0 ? "/a%2Fb?x=%22y%22" : "\(other.url)/file"], "Moved")
    }
    var request = HTTPRequest(first.url)
    request.credentials["Authorization"] = "Bearer secret"
    request.headers["Range"] = "bytes=0-"
    #expect(try await transport(onURLSession).fetch(request).body == Data("content".utf8))
    #expect(first.requests.map { $0.headers["authorization"] } == ["Bearer secret", "Bearer secret"])
    #expect(first.requests.last?.target == "/a%2Fb?x=%22y%22")
    #expect(other.requests.map { $0.headers["authorization"] } == [nil])
    #expect(other.requests.first?.headers["range"] == "bytes=0-")
  }

  @Test(arguments: [false, true])
  func bodyIsNeverRedirectedToAnotherHost(onURLSession: Bool) async throws {
    let other = try LoopbackServer { _ in .init() }
    let first = try LoopbackServer { _ in .init(307, headers: ["Location": "\(other.url)/"]) }
    var request = HTTPRequest(first.url)
    request.method = "POST"
    request.body = Data("private".utf8)
    await #expect(throws: HTTPRefusal.self) { try await transport(onURLSession).fetch(request) }
    #expect(other.requests.isEmpty)
  }

  @Test(arguments: [false, true])
  func retriesBackOffAndObeyRetryAfter(onURLSession: Bool) async throws {
    let replies: [LoopbackServer.Reply] = [
      .init(503), .init(529), .init(429, headers: ["Retry-After": "7"]), .init(200, "ok"),
    ]
    let server = try LoopbackServer { replies[$0.number] }
    #expect(try await transport(onURLSession).fetch(HTTPRequest(server.url)).body == Data("ok".utf8))
    let delays = waits.withLock { $0 }
    try #require(delays.count == 3)
    #expect(delays[0] < delays[1] && delays[2] == 7)
  }

  @Test(arguments: ["Basic realm=\"x\"", "Bearer realm=\"x\""], [false, true])
  func refusalIsNotRetriedAndHidesTheKey(challenge: String, onURLSession: Bool) async throws {
    let server = try LoopbackServer { _ in .init(401, headers: ["WWW-Authenticate": challenge], "Bad key sk-123.") }
    var request = HTTPRequest(server.url)
    request.credentials["Authorization"] = "Bearer sk-123"
    let refusal = await #expect(throws: HTTPRefusal.self) { try await transport(onURLSession).fetch(request) }
    #expect(refusal?.body == "Bad key [key].")
    #expect(server.requests.count == 1)
  }

  @Test(arguments: [false, true])
  func linesSurviveASplitAtEveryByte(onURLSession: Bool) async throws {
    let server = try LoopbackServer { _ in
      var reply = LoopbackServer.Reply(200, "naïve 日本\r\n\nlast 🙂")
      reply.chunkSize = 1
      return reply
    }
    let lines = try await transport(onURLSession).lines(HTTPRequest(server.url)).reduce(into: []) { $0.append($1) }
    #expect(lines == ["naïve 日本", "", "last 🙂"])
  }

  @Test(arguments: [false, true], [false, true])
  func brokenStreamFailsWithoutRepeatingALine(stalls: Bool, onURLSession: Bool) async throws {
    let server = try LoopbackServer { _ in
      var reply = LoopbackServer.Reply(200, "one\ntwo\n")
      (reply.cutAfter, reply.stalls) = (6, stalls)
      return reply
    }
    var request = HTTPRequest(server.url)
    if stalls { request.timeout = 3 }
    var lines: [String] = []
    let error = await #expect(throws: FolioError.self) {
      for try await line in transport(onURLSession).lines(request) { lines.append(line) }
    }
    #expect(error?.code == (stalls ? .timedOut : .connectionLost))
    #expect(lines == ["one"])
  }

  @Test(arguments: [false, true])
  func fileIsUploadedWhole(onURLSession: Bool) async throws {
    let (scratch, server) = (try ScratchFolder(), try LoopbackServer { _ in .init(201) })
    let text = (0..<40_000).map(String.init).joined()
    var request = HTTPRequest(server.url)
    (request.method, request.bodyFile) = ("POST", try scratch.write(text, to: "blob"))
    #expect(try await transport(onURLSession).fetch(request).head.status == 201)
    #expect(server.requests.map(\.body) == [Data(text.utf8)])
  }
}
