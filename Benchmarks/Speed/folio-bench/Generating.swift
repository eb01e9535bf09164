import FolioInference
import FolioKit
import FolioLlama
import FolioModels
import Foundation

/// Times the active language model. Each measurement gives lists of figures by name. Times are in seconds.
struct Generating {
  private struct Timing {
    let promptTokens: Double
    let firstToken: Double
    let writingSpeed: Double
    let text: String
  }

  private static let instructions: String =
    "Answer the question from the text, in full sentences. Keep the text's own words."
  private static let replyTokens: Int = 32

  private let folio: Folio
  private let installed: InstalledModel

  init(_ folio: Folio) throws {
    guard let local = try folio.models.active()?.local else {
      throw FolioError(.notFound, "No local model is active.", next: "Install one.")
    }
    (self.folio, installed) = (folio, local)
  }

  /// The engine as `llama-bench` runs it: nothing cached and nothing drafted.
  func speed(of prompt: String) async throws -> [String: [Double]] {
    let start = ContinuousClock.now
    let model = try await loaded(drafts: false)
    let load = (.now - start) / .seconds(1)
    let timing = try await time(request([ChatMessage(.user, prompt)]), on: model)
    return [
      "load": [load], "promptTokens": [timing.promptTokens], "reading": [timing.promptTokens / timing.firstToken],
      "writing": [timing.writingSpeed],
    ]
  }

  /// Asks each question of one text: with drafts, without, and under a grammar that the model is not told of.
  func techniques(text: String, questions: [String]) async throws -> [String: [Double]] {
    let (drafting, plain) = (try await loaded(drafts: true), try await loaded(drafts: false))
    var figures: [String: [Double]] = [:]
    for question in questions {
      var asked = request([
        ChatMessage(.system, Self.instructions), ChatMessage(.user, "Text:\n\(text)\n\nQuestion: \(question)"),
      ])
      let (drafted, undrafted) = (try await time(asked, on: drafting), try await time(asked, on: plain))
      asked.schema = .object([
        .init("kind", .choice(["fact", "steps"])), .init("pages", .array(of: .integer)), .init("answer", .string),
      ])
      let constrained = try await time(asked, on: plain)
      figures["firstToken", default: []].append(drafted.firstToken)
      figures["drafted", default: []].append(drafted.writingSpeed)
      figures["plain", default: []].append(undrafted.writingSpeed)
      figures["grammar", default: []].append(constrained.writingSpeed)
      figures["same", default: []].append(drafted.text == undrafted.text ? 1 : 0)
    }
    return figures
  }

  /// Loads all that an answer loads, and then fills the context. The caller reads the process's peak memory.
  func fillContext(after question: String, with text: String) async throws -> [String: [Double]] {
    for try await _ in try await folio.activeLibrary().ask(question) {}
    let model = try await folio.models.registry.languageModel()
    var words = text.split(separator: " ")[...]
    while try await model.countTokens(words.joined(separator: " ")) < model.contextSize { words += words }
    while try await model.countTokens(words.joined(separator: " ")) > model.contextSize - 2 * Self.replyTokens {
      words.removeLast(10)
    }
    let timing = try await time(request([ChatMessage(.user, words.joined(separator: " "))]), on: model)
    return ["promptTokens": [timing.promptTokens]]
  }

  /// A prompt's tokens and the logits after it.
  func logits(system: String, user: String) async throws -> [String: [Double]] {
    let (model, messages) = (try await loaded(drafts: false), [ChatMessage(.system, system), ChatMessage(.user, user)])
    return [
      "tokens": try await model.tokens(for: messages).map(Double.init),
      "logits": try await model.firstLogits(for: messages).map(Double.init),
    ]
  }

  private func loaded(drafts: Bool) async throws -> LlamaModel {
    let model = LlamaModel(
      name: installed.name, files: ModelFolder(folio.paths.models).files(of: installed),
      contextSize: Device.standardContext, drafts: drafts)
    _ = try await model.firstLogits(for: [])
    return model
  }

  private func request(_ messages: [ChatMessage]) -> GenerationRequest {
    GenerationRequest(messages: messages, maxTokens: Self.replyTokens)
  }

  private func time(_ request: GenerationRequest, on model: any LanguageModel) async throws -> Timing {
    let asked = ContinuousClock.now
    var (first, text): (ContinuousClock.Instant?, String) = (nil, "")
    for try await event in model.generate(request) {
      let began = first ?? .now
      first = began
      if case .text(let piece) = event { text += piece }
      guard case .finished(let promptTokens, let replyTokens, let cutOff) = event else { continue }
      // The first token came with the prompt. A reply that ended by itself has one more, which says so.
      return Timing(
        promptTokens: Double(promptTokens), firstToken: (began - asked) / .seconds(1),
        writingSpeed: Double(replyTokens - (cutOff ? 1 : 0)) / ((.now - began) / .seconds(1)), text: text)
    }
    throw CancellationError()
  }
}
