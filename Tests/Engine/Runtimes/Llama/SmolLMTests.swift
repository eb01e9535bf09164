import FolioCore
import FolioInference
import FolioLlama
import FolioModels
import FolioValues
import Foundation
import TestSupport
import Testing

/// A real model, converted by Folio. The expected values are those of Transformers on the published weights.
@Suite(.serialized) struct SmolLMTests {
  private let files: [URL]
  private let model: LlamaModel

  init() async throws {
    let installer = ModelInstaller(
      folder: ModelFolder(Checkout.models), handlers: ModelHandlers(consent: { _ in true }))
    files = installer.folder.files(of: try await installer.install("smollm2-135m"))
    model = LlamaModel(name: "smollm2-135m", files: files, contextSize: 2_048)
  }

  private func request(_ question: String) -> GenerationRequest {
    GenerationRequest(messages: [ChatMessage(.system, "Be brief."), ChatMessage(.user, question)], maxTokens: 20)
  }

  @Test func convertedModelTokenisesAndAnswersAsTheOriginalDoes() async throws {
    let expected: [Int32] = [
      1, 9690, 198, 6077, 5453, 30, 2, 198, 1, 4093, 198, 9801, 216, 37, 71, 29, 35, 32, 2664, 28, 15486, 46494, 17097,
      241, 115,
      40993, 17, 2, 198, 1, 520, 9531, 198,
    ]
    #expect(try await model.tokens(for: request("Use 5W-30 oil, naïve 日本!").messages) == expected)
    var question = request("What is the capital of France?")
    let reply = try await model.reply(to: question)
    #expect(reply.text == "The capital of France is Paris.")
    #expect(!reply.cutOff)
    question.stopStrings = [" of"]
    #expect(try await model.reply(to: question).text == "The capital")
    (question.stopStrings, question.schema) = ([], .object([.init("capital", .string)]))
    #expect(JSONValue(parsing: try await model.reply(to: question).text) == ["capital": "Paris"])
  }

  @Test func theOddsOfYesFollowTheReply() async throws {
    func odds(after word: String) async throws -> Double {
      let turn = [ChatMessage(.user, "Is it open?"), ChatMessage(.assistant, word)]
      return try #require(await model.oddsOfYes(after: turn + turn + turn.prefix(1)))
    }
    #expect(try await odds(after: "Yes") > 0)
    #expect(try await odds(after: "No") < 0)
  }

  @Test func draftsFromThePromptLeaveTheReplyAsItWas() async throws {
    let copying = request("Repeat this sentence: The old lighthouse keeper climbed ninety steps every night.")
    let drafted = try await model.reply(to: copying)
    let plain = try await LlamaModel(name: "plain", files: files, contextSize: 512, drafts: false).reply(to: copying)
    #expect(try #require(drafted.drafted) >= 3)
    #expect(plain.drafted == 0)
    #expect(drafted.text == plain.text)
  }

  @Test func veryLongWordDoesNotOverflowTheTokeniser() async throws {
    #expect(
      try await model.countTokens(String(repeating: "a", count: 100_000) + String(repeating: "7", count: 10_000))
        > 10_000)
  }

  @Test func cancellingStopsThePromptAndLeavesTheModelUsable() async throws {
    let (notes, report) = AsyncStream.makeStream(of: String.self)
    let long = request(String(repeating: "word ", count: 1_900))
    let reading = Task { [model] in
      try await Trace.$sink.withValue(Trace.Sink { report.yield($0) }) { for try await _ in model.generate(long) {} }
    }
    var seen = notes.makeAsyncIterator()
    #expect(await seen.next()?.hasPrefix("load") == true)
    try await Task.sleep(for: .milliseconds(30))
    reading.cancel()
    #expect(
      try await model.reply(to: request("What is the capital of France?")).text == "The capital of France is Paris.")
    // The note that a prompt has been read to its end never came.
    report.finish()
    #expect(await seen.next() == nil)
  }
}
