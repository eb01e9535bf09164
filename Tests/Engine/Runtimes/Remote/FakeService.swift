import FolioCore
import FolioHTTP
import FolioInference
import FolioRemote
import FolioValues
import Foundation
import TestSupport

/// A provider's API on loopback. Every reply is sent one byte at a time.
struct FakeService {
  struct Outcome {
    var text: String = ""
    /// Everything but the text.
    var events: [GenerationEvent] = []
    var error: FolioError?

    var calls: [ToolCall] { events.compactMap { if case .toolCall(let call) = $0 { call } else { nil } } }
  }

  static let key: String = "sk-test-0123456789"

  let server: LoopbackServer
  let client: ProviderClient

  /// The last reply is repeated.
  init(_ kind: Provider.Kind, _ replies: LoopbackServer.Reply...) throws {
    try self.init(kind) { replies[min($0.number, replies.count - 1)] }
  }

  init(
    _ kind: Provider.Kind, chunkSize: Int = 1, sleep: @escaping @Sendable (TimeInterval) -> Void = { _ in },
    respond: @escaping @Sendable (LoopbackServer.Request) -> LoopbackServer.Reply
  ) throws {
    server = try LoopbackServer { request in
      var reply = respond(request)
      reply.chunkSize = chunkSize
      return reply
    }
    var retries = RetryPolicy()
    retries.sleep = sleep
    let provider = try Provider(kind: kind, address: server.url.absoluteString, model: "m", embeddingModel: "e")
    client = ProviderClient(provider, key: Self.key, transport: Transport(retries: retries))
  }

  var bodies: [JSONValue] { server.requests.map(\.json) }

  func generate(_ request: GenerationRequest = .hello, with model: RemoteLanguageModel? = nil) async -> Outcome {
    var outcome = Outcome()
    do {
      for try await event in try (model ?? RemoteLanguageModel(client)).generate(request) {
        if case .text(let text) = event { outcome.text += text } else { outcome.events.append(event) }
      }
    } catch {
      outcome.error = FolioError(error)
    }
    return outcome
  }
}

extension LoopbackServer.Request {
  var json: JSONValue { JSONValue(parsing: String(decoding: body, as: UTF8.self)) ?? .null }
}

extension GenerationRequest {
  static let hello: GenerationRequest = GenerationRequest(
    messages: [ChatMessage(.system, "Be brief."), ChatMessage(.user, "Hello")], maxTokens: 50)

  /// A conversation in which one tool was called and answered.
  static var withTools: GenerationRequest {
    var request = hello
    let call = ToolCall(id: "c1", name: "note", arguments: #"{"text": "a"}"#)
    request.messages += [ChatMessage(.assistant, "", toolCalls: [call]), .result("saved", of: call)]
    request.tools = [
      ToolDefinition(name: "note", description: "Keeps a note.", parameters: .object([.init("text", .string)]))
    ]
    request.schema = .object([.init("done", .boolean)])
    return request
  }
}

/// Streams as each service's API reference shows them.
enum Wire {
  static func anthropic(_ events: String...) -> String {
    events.map { "event: \(JSONValue(parsing: $0)?["type"].string ?? "")\ndata: \($0)\n\n" }.joined()
  }

  static func openAI(_ choices: String...) -> String {
    choices.map { #"data: {"id":"c","object":"chat.completion.chunk","choices":[\#($0)],"usage":null}"# + "\r\n\r\n" }
      .joined()
  }

  static func start(_ kind: Provider.Kind) -> String {
    guard kind == .anthropic else {
      return kind == .ollama
        ? "" : ": keep-alive\n\n" + openAI(#"{"index":0,"delta":{"role":"assistant","content":""}}"#)
    }
    return anthropic(
      #"{"type":"message_start","message":{"id":"m","role":"assistant","content":[],"usage":{"input_tokens":9,"output_tokens":1}}}"#,
      #"{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}"#, #"{"type":"ping"}"#)
  }

  static func text(_ text: String, _ kind: Provider.Kind) -> String {
    let quoted = JSONValue.string(text).text
    return switch kind {
    case .anthropic:
      anthropic(#"{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":\#(quoted)}}"#)
    case .ollama: #"{"model":"m","message":{"role":"assistant","content":\#(quoted)},"done":false}"# + "\n"
    default: openAI(#"{"index":0,"delta":{"content":\#(quoted)},"finish_reason":null}"#)
    }
  }

  static func end(_ kind: Provider.Kind, atLimit: Bool = false) -> String {
    let reason = kind == .anthropic ? (atLimit ? "max_tokens" : "end_turn") : (atLimit ? "length" : "stop")
    return switch kind {
    case .anthropic:
      anthropic(
        #"{"type":"content_block_stop","index":0}"#,
        #"{"type":"message_delta","delta":{"stop_reason":"\#(reason)","stop_sequence":null},"usage":{"output_tokens":4}}"#,
        #"{"type":"message_stop"}"#)
    case .ollama:
      #"{"message":{"role":"assistant","content":""},"done":true,"done_reason":"\#(reason)","prompt_eval_count":9,"eval_count":4}"#
    default:
      openAI(#"{"index":0,"delta":{},"finish_reason":"\#(reason)"}"#)
        + #"data: {"choices":[],"usage":{"prompt_tokens":9,"completion_tokens":4}}"# + "\n\ndata: [DONE]\n\n"
    }
  }

  static func failure(_ kind: Provider.Kind) -> String {
    switch kind {
    case .anthropic: anthropic(#"{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}"#)
    case .ollama: #"{"error":"Overloaded"}"# + "\n"
    default: #"data: {"error":{"message":"Overloaded","type":"server_error","param":null,"code":null}}"# + "\n\n"
    }
  }

  static func whole(_ reply: String, _ kind: Provider.Kind) -> LoopbackServer.Reply {
    .init(200, start(kind) + text(reply, kind) + end(kind))
  }
}
