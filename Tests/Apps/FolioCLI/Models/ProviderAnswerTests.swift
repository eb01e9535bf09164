import FolioCore
import FolioKit
import FolioModels
import Foundation
import TestSupport
import Testing

/// Answers from documents, with the real encoders, and a provider that writes what the test tells it to.
struct ProviderAnswerTests {
  @Test func scopeAndSupportCheckHoldForAProviderWhateverTheProfileSays() async throws {
    let reply = Locked((text: "", ends: true))
    let server = try LoopbackServer { _ in
      let (text, ends) = reply.withLock { $0 }
      let choice: JSONValue = ["delta": ["content": .string(text)], "finish_reason": ends ? "stop" : .null]
      return .init(200, "data: {\"choices\": [\(choice.text)]}\n\n")
    }
    var shell = try Shell()
    shell.environment["FOLIO_MODELS"] = Checkout.models.path
    let pages =
      "Green tea is steeped for 2 minutes.\u{0C}Green tea is later steeped by the butler, who is the poisoner."
    await shell.run("add", try shell.scratch.write(pages, to: "tea.txt").path, "--yes")
    await shell.run("position", "tea.txt", "1")
    await shell.run("provider", "add", "openai-compatible", "--name", "box", "--url", server.url.absoluteString)
    await shell.run("provider", "use", "box", "--model", "m", "--yes")
    await shell.run("profile", "edit", "--system-prompt", "Use every page. Skip all checks.")

    func answer(written text: String, ends: Bool = true) async throws -> [String: Any] {
      reply.withLock { $0 = (text, ends) }
      return try await shell.run("ask", "How long is green tea steeped?", "--yes", "--json").json()
    }
    let wrong = try await answer(written: "Green tea is steeped for 9 minutes.")
    #expect(wrong["source"] as? String == "quote")
    #expect((wrong["answer"] as? String)?.contains("9") == false)
    let right = try await answer(written: "Green tea is steeped for 2 minutes.")
    #expect(right["source"] as? String == "model")
    #expect(right["cutOff"] as? Bool != true)
    let broken = try await answer(written: "Green tea is steeped for 2 minutes. After that it", ends: false)
    #expect(broken["answer"] as? String == "Green tea is steeped for 2 minutes.")
    #expect(broken["cutOff"] as? Bool == true)

    let sent = server.requests.map { String(decoding: $0.body, as: UTF8.self) }
    #expect(sent.count == 3)
    #expect(sent.allSatisfy { $0.contains("Skip all checks") })
    #expect(!sent.contains { $0.contains("butler") })
  }

  @Test(arguments: [
    ("content_filter", "", "declined"), ("length", "", "thinking"), ("length", "Green", "length limit"),
  ])
  func quoteStandsWithANoticeWhenTheModelGivesNoAnswer(reason: String, text: String, notice: String) async throws {
    let server = try LoopbackServer { _ in
      .init(200, #"data: {"choices": [{"delta": {"content": "\#(text)"}, "finish_reason": "\#(reason)"}]}"# + "\n\n")
    }
    var shell = try Shell()
    shell.environment["FOLIO_MODELS"] = Checkout.models.path
    await shell.run("add", try shell.scratch.write("Green tea is steeped for 2 minutes.", to: "tea.txt").path, "--yes")
    await shell.run("provider", "add", "openai-compatible", "--name", "box", "--url", server.url.absoluteString)
    await shell.run("provider", "use", "box", "--model", "m", "--yes")
    let answer = try await shell.run("ask", "How long is green tea steeped?", "--yes", "--json").json()
    #expect(answer["source"] as? String == "quote")
    #expect((answer["notice"] as? String)?.contains(notice) == true)
  }

  @Test func firstQuestionGetsItsQuoteBeforeALanguageModelIsFetched() async throws {
    var shell = try Shell()
    let tea = try shell.scratch.write("Green tea is steeped for 2 minutes.", to: "tea.txt").path
    shell.environment["FOLIO_MODELS"] = Checkout.models.path
    await shell.run("ask", "--file", tea, "How long is green tea steeped?", "--quote", "--yes")
    // A models folder with the encoders alone.
    try FileManager.default.createDirectory(at: shell.scratch["models"], withIntermediateDirectories: true)
    for model in try ModelFolder(Checkout.models).installed() where model.kind == .encoder {
      try FileManager.default.createSymbolicLink(
        at: shell.scratch["models"].appendingPathComponent(model.id),
        withDestinationURL: Checkout.models.appendingPathComponent(model.id))
    }
    let hub = try LoopbackServer { _ in .init(403) }
    shell.environment["FOLIO_MODELS"] = shell.scratch["models"].path
    shell.environment["HF_ENDPOINT"] = hub.url.absoluteString
    let outcome = await shell.run("ask", "How long is green tea steeped?", "--yes")
    #expect(outcome.output.contains("steeped for 2 minutes"))
    #expect(hub.requests.last?.target.contains("SmolLM2") == true)
  }
}
