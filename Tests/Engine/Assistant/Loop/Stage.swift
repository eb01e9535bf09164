import FolioCore
import FolioInference
import FolioKit
import Foundation
import TestSupport
import Testing

@testable import FolioAssistant

/// Says set lines, to show what happens when a model misbehaves. It keeps the prompts that it was given.
final class ScriptedModel: LanguageModel {
  let name: String = "scripted"
  let contextSize: Int = 4_096
  let requests: Locked<[GenerationRequest]> = Locked([])
  private let replies: Locked<ArraySlice<[GenerationEvent]>>

  private let readings: Locked<[JSONValue]>

  /// `readings` are its replies under a schema, which is how it is asked what a request means.
  init(events: [[GenerationEvent]], reading readings: [JSONValue] = []) {
    replies = Locked(events[...])
    self.readings = Locked(readings)
  }

  convenience init(_ lines: [String] = [], reading readings: JSONValue...) {
    self.init(events: lines.map { $0.map { .text(String($0)) } }, reading: readings)
  }

  /// Those for a free reply.
  var prompts: [String] { prompts(underSchema: false) }

  func prompts(underSchema: Bool) -> [String] {
    requests.withLock { $0 }.filter { ($0.schema != nil) == underSchema }.map {
      $0.messages.map(\.text).joined(separator: "\n")
    }
  }

  /// The first reading that answers what the schema asks. A translation is given as often as it is asked for.
  private func filling(_ schema: JSONSchema, about text: String) -> [GenerationEvent] {
    guard case .object(let fields) = schema else { return [] }
    return readings.withLock { readings in
      if fields[0].name == "requests", let index = readings.firstIndex(where: { $0["actions"] != .null }),
        case .array(let steps) = readings[index]["actions"]
      {
        readings.replaceSubrange(index...index, with: steps.map { ["do": $0] })
        let clauses = steps.count > 1 ? text.components(separatedBy: " and ") : [text]
        return [.text((["requests": .array(clauses.map { ["words": .string($0)] })] as JSONValue).text)]
      }
      guard let index = readings.firstIndex(where: { $0[fields[0].name] != .null }) else { return [] }
      return [.text((fields[0].name == "english" ? readings[index] : readings.remove(at: index)).text)]
    }
  }

  func countTokens(_ text: String) -> Int { text.utf8.count }

  func generate(_ request: GenerationRequest) -> AsyncThrowingStream<GenerationEvent, any Error> {
    requests.withLock { $0.append(request) }
    let events =
      request.schema.map { filling($0, about: request.messages.last?.text ?? "") } ?? replies.withLock { $0.popFirst() }
      ?? []
    return .running { emit in events.forEach(emit) }
  }
}

func steps(_ steps: Step...) -> JSONValue { ["actions": .array(steps.map(\.json))] }

/// The second opinion, that a request asks for this change.
func meaning(_ alteration: Alteration) -> JSONValue {
  ["meaning": .string("The user " + alteration.readings.asking[0])]
}

func call(_ name: String, _ arguments: JSONValue) -> String {
  "<tool_call>\((["name": .string(name), "arguments": arguments] as JSONValue).text)</tool_call>"
}

/// The real encoders and a real small model, loaded once for all tests, which only read them.
enum RealModels {
  private static let loading: Task<(Folio, AssistantEncoders, ScratchFolder), any Error> = Task {
    let scratch = try ScratchFolder()
    let folio = try open(scratch["home"])
    let encoders = folio.assistantEncoders
    _ = try await encoders.similarity(of: "Hello", to: Example.all.map(\.request), as: .query)
    _ = try await encoders.reranker()
    return (folio, encoders, scratch)
  }

  static func open(_ home: URL) throws -> Folio {
    let environment = ProcessInfo.processInfo.environment.merging(["FOLIO_KEY_STORE": "file"]) { $1 }
    var configuration = Folio.Configuration(home: home, modelsFolder: Checkout.models, environment: environment)
    configuration.models = ModelHandlers(consent: { _ in true })
    return try Folio.open(configuration)
  }

  static func encoders() async throws -> AssistantEncoders { try await loading.value.1 }

  static func languageModel() async throws -> any LanguageModel {
    let models = try await loading.value.0.models
    try models.use(await models.install("HuggingFaceTB/SmolLM2-135M-Instruct"))
    return try await models.registry.languageModel()
  }
}

/// An assistant at a desk, and the consents that it has asked for.
struct Stage {
  let assistant: Assistant
  private let asked: Locked<[AssistantConsent.Kind]> = Locked([])
  var consents: [AssistantConsent.Kind] { asked.withLock { $0 } }

  init(
    _ desk: Desk, model: any LanguageModel = ScriptedModel([]), style: Assistant.Style = .guided, agrees: Bool = false,
    documents: (any ScopedDocuments)? = nil
  ) async throws {
    assistant = Assistant(
      workspace: desk.workspace, documents: documents, encoders: try await RealModels.encoders(), model: { model },
      preferences: { .init(style: style, longestReply: 24) },
      consent: { [asked] request in
        asked.withLock { $0.append(request.kind) }
        return agrees
      })
  }

  @discardableResult
  func send(_ request: String) async throws -> AssistantReply {
    var (streamed, reply) = ("", AssistantReply?.none)
    for try await event in assistant.send(request) {
      streamed += event.text ?? ""
      reply = event.reply
    }
    #expect(streamed == reply?.modelText)
    return try #require(reply)
  }
}
