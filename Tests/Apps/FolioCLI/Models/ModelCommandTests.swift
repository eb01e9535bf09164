import Foundation
import TestSupport
import Testing

struct ModelCommandTests {
  private var shell: Shell
  private let server: LoopbackServer

  /// One model is installed, and a server repeats the last message that it is sent.
  init() async throws {
    shell = try Shell()
    server = try LoopbackServer { request in
      guard request.method == "POST" else { return .init(200, #"{"data": [{"id": "only"}]}"#) }
      let body = try? JSONSerialization.jsonObject(with: request.body) as? [String: Any]
      let messages = body?["messages"] as? [[String: String]] ?? []
      let echo = (messages.last?["content"] ?? "").replacingOccurrences(of: "\n", with: "|")
      return .init(
        200,
        #"data: {"choices": [{"delta": {"content": "\#(messages.count) \#(echo)\u001b[2J"}, "finish_reason": "stop"}]}"#
          + "\n\n")
    }
    try #require(await shell.run("model", "install", try TinyLlama.write(to: shell.scratch["tiny"]).path).status == 0)
  }

  private func useServer() async throws {
    await shell.run("provider", "add", "openai-compatible", "--name", "box", "--url", server.url.absoluteString)
    try #require(await shell.run("provider", "use", "box", "--yes").status == 0)
  }

  @Test func modelIsListedInspectedAndRemovedWithConsent() async throws {
    let list = await shell.run("model", "list", "--json")
    #expect(try list.each("models", "active") == [true])
    #expect(
      try Set(list.each("catalogue", "name") as [String]).isSuperset(of: ["qwen3.5-2b", "phi-3-mini", "hunyuan-1.8b"]))
    let facts = await shell.run("model", "inspect", "tiny", "--verify").output
    #expect(["llama", "Q8_0", "8192 tokens", "verified"].allSatisfy(facts.contains))
    #expect(await shell.run("model", "use", "smollm2-360m", "--json").errorCode == "not-found")
    #expect(await shell.run("model", "remove", "tiny", "--json").errorCode == "consent-needed")
    #expect(await shell.run("model", "remove", "tiny", "--yes").status == 0)
    #expect(await shell.run("model", "list").output.hasPrefix("No model is installed"))
  }

  @Test mutating func storedTokenGoesToTheHub() async throws {
    shell.environment["HF_ENDPOINT"] = server.url.absoluteString
    #expect(await shell.run("model", "token").status == 2)
    await shell.run("model", "token", input: ["hf_secret "])
    let outcome = await shell.run("model", "install", "acme/m", "--verbose")
    #expect(outcome.status == 1)
    #expect(!outcome.error.contains("hf_secret"))
    #expect(server.requests.first?.headers["authorization"] == "Bearer hf_secret")
  }

  @Test func profileOptionsAreChecked() async throws {
    #expect(await shell.run("profile", "create", "cool", "--temperature", "warm").status == 2)
    #expect(await shell.run("profile", "create", "cool", "--temperature", "3").status == 2)
    await shell.run("profile", "create", "cool", "--temperature", "0.1", "--seed", "4")
    await shell.run("profile", "use", "cool")
    await shell.run("profile", "edit", "--seed", "auto")
    #expect(await shell.run("profile", "delete", "default", "--yes").status == 2)
    let list = await shell.run("profile", "list", "--json")
    #expect(try list.each("profiles", "temperature") == [0.6, 0.1])
    #expect(try list.each("profiles", "active") == [false, true])
    #expect(try (list.each("profiles", "seed") as [Int]).isEmpty)
  }

  @Test func providerIsUsedOnlyAfterConsent() async throws {
    await shell.run("provider", "add", "openai-compatible", "--url", server.url.absoluteString)
    #expect(await shell.run("provider", "use", "openai-compatible", "--json").errorCode == "consent-needed")
    #expect(server.requests.isEmpty)
    #expect(await shell.run("provider", "models", "openai-compatible").output == "only\n")
    // An echo is an answer, but no JSON.
    #expect(await shell.run("provider", "test", "openai-compatible", "--json").errorCode == "unsupported")
    await shell.run("provider", "use", "openai-compatible", "--yes")
    #expect(try await shell.run("chat", "Hi", "--json").json()["model"] as? String == "only on openai-compatible")
    await shell.run("model", "use", "tiny")
    #expect(try await shell.run("model", "list", "--json").json()["active"] as? String == "tiny")
  }

  @Test func chatTakesAMessageAPipeOrLines() async throws {
    try await useServer()
    #expect(await shell.run("chat", "Hello", "there").output == "2 Hello there[2J\n")
    #expect(await shell.run("chat", "Sum up:", "-", input: ["a", "b"]).output == "2 Sum up:||a|b[2J\n")
    #expect(await shell.run("chat", "--lines", "--save", "two", input: ["a", "", "b"]).output == "2 a[2J\n4 b[2J\n")
    #expect(await shell.run("chat", "--continue", "two", input: ["c"]).output == "6 c[2J\n")
    #expect(try await shell.run("chats", "--json").each("chats", "turnCount") == [3])
    #expect(await shell.run("chat").status == 2)
  }

  @Test mutating func sessionShowsWhereItIsAndSurvivesAnError() async throws {
    try await useServer()
    await shell.run("profile", "create", "terse")
    shell.columns = 100
    shell.environment["NO_COLOR"] = "1"
    let outcome = await shell.run(
      "chat", input: ["a", "/nope", "/profile terse", "/new", "/etc/hosts", "/exit", "never"])
    #expect(outcome.status == 0)
    #expect(outcome.output == "2 a[2J\n2 /etc/hosts[2J\n")
    #expect(outcome.error.contains("no command /nope"))
    #expect(outcome.error.contains("chat · no library · only on box · profile terse"))
  }
}
