import FolioCore
import FolioInference
import FolioRemote
import FolioValues
import TestSupport
import Testing

/// Models that think, refuse, or want another API. The options, events and refusals are those of each service's docs.
struct ThinkingTests {
  private static func refusal(_ message: String, status: Int = 400) -> LoopbackServer.Reply {
    .init(status, (["error": ["type": "invalid_request_error", "message": .string(message)]] as JSONValue).text)
  }

  private static func thought(_ kind: Provider.Kind) -> String {
    switch kind {
    case .anthropic:
      Wire.anthropic(
        #"{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"","signature":""}}"#,
        #"{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"Hm, "}}"#,
        #"{"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"so."}}"#,
        #"{"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"sig"}}"#)
    case .ollama: #"{"message":{"role":"assistant","content":"","thinking":"Hm"},"done":false}"# + "\n"
    case .compatible: Wire.openAI(#"{"index":0,"delta":{"reasoning_content":"Hm"}}"#)
    default: ""
    }
  }

  private static func limit(in body: JSONValue) -> Int {
    [body["max_tokens"], body["max_completion_tokens"], body["options"]["num_predict"]].compactMap(\.integer).first ?? 0
  }

  private static let options: [(Provider.Kind, String, JSONValue)] = [
    (.anthropic, "thinking", ["type": "disabled"]), (.openAI, "reasoning_effort", "none"),
    (.compatible, "chat_template_kwargs", ["enable_thinking": false]), (.ollama, "think", false),
  ]

  @Test(arguments: options)
  func thinkingIsTurnedOff(kind: Provider.Kind, option: String, value: JSONValue) async throws {
    let service = try FakeService(kind, Wire.whole("Hi.", kind))
    #expect(await service.generate().text == "Hi.")
    #expect(service.bodies.map { $0[option] } == [value])
  }

  @Test(arguments: [Provider.Kind.anthropic, .openAI, .compatible, .ollama])
  func modelThatThinksAnywayGetsRoomAndKeepsIt(kind: Provider.Kind) async throws {
    let service = try FakeService(kind) { request in
      let hasRoom = Self.limit(in: request.json) > 1_000
      return .init(
        200, Self.thought(kind) + (hasRoom ? Wire.text("Hi.", kind) : "") + Wire.end(kind, atLimit: !hasRoom))
    }
    let model = try RemoteLanguageModel(service.client)
    #expect(await service.generate(with: model).text == "Hi.")
    #expect(await service.generate(with: model).text == "Hi.")
    #expect(service.bodies.map(Self.limit) == [50, 4_146, 4_146])
  }

  @Test func modelThatThinksAllItsRoomAwayIsAnError() async throws {
    let service = try FakeService(.ollama, .init(200, Self.thought(.ollama) + Wire.end(.ollama, atLimit: true)))
    #expect(await service.generate().error?.code == .noReply)
    #expect(service.bodies.map { $0["think"] } == [false, "low"])
  }

  @Test func roomToThinkDoesNotLengthenTheReply() async throws {
    let endless = String(repeating: Wire.text("word ", .ollama), count: 200)
    let service = try FakeService(.ollama, chunkSize: 4_096) { _ in
      .init(200, Self.thought(.ollama) + endless + Wire.end(.ollama))
    }
    let outcome = await service.generate()
    #expect((40...70).contains(outcome.text.split(separator: " ").count))
    #expect(outcome.events == [.finished(promptTokens: 0, replyTokens: 50, cutOff: true)])
  }

  @Test func modelThatTakesNoSuchOptionIsAskedWithout() async throws {
    let service = try FakeService(.openAI) {
      $0.json["reasoning_effort"] == .null
        ? Wire.whole("Hi.", .openAI) : Self.refusal("Unrecognized request argument supplied: reasoning_effort")
    }
    #expect(await service.generate().text == "Hi.")
    #expect(try await FakeService(.openAI, Self.refusal("Bad reasoning.")).generate().error?.code == .failed)
  }

  @Test func anthropicGetsItsThinkingBackWithTheResults() async throws {
    func call(_ index: Int) -> String {
      Wire.anthropic(
        #"{"type":"content_block_start","index":\#(index),"content_block":{"type":"tool_use","id":"t\#(index)","name":"note","input":{}}}"#,
        #"{"type":"content_block_delta","index":\#(index),"delta":{"type":"input_json_delta","partial_json":"{\"text\":\"b\"}"}}"#
      )
    }
    let redacted = Wire.anthropic(
      #"{"type":"content_block_start","index":1,"content_block":{"type":"redacted_thinking","data":"xyz"}}"#)
    let stream = Self.thought(.anthropic) + redacted + call(2) + call(3) + Wire.end(.anthropic)
    let service = try FakeService(.anthropic) {
      $0.json["thinking"] == .null
        ? .init(200, stream) : Self.refusal(#""thinking.type.disabled" is not supported for this model."#)
    }
    // The loop runs only the second call.
    let kept = try #require(await service.generate().calls.last)
    var request = GenerationRequest.hello
    request.messages += [ChatMessage(.assistant, "", toolCalls: [kept]), .result("saved", of: kept)]
    _ = await service.generate(request)
    let turn = """
      [{"type": "thinking", "thinking": "Hm, so.", "signature": "sig"}, {"type": "redacted_thinking", "data": "xyz"},
       {"type": "tool_use", "id": "t3", "name": "note", "input": {"text": "b"}}]
      """
    let body = try #require(service.bodies.last)
    #expect(body["messages"].elements[1]["content"] == JSONValue(parsing: turn))
    #expect(body["output_config"] == ["effort": "low"])
  }

  @Test(arguments: [
    (Provider.Kind.anthropic, Wire.anthropic(#"{"type":"message_delta","delta":{"stop_reason":"refusal"}}"#)),
    (.openAI, Wire.openAI(#"{"delta":{"refusal":"I can't."}}"#) + Wire.end(.openAI)),
    (.openAI, Wire.openAI(#"{"delta":{},"finish_reason":"content_filter"}"#)),
  ])
  func refusalIsNeitherAnAnswerNorALengthLimit(kind: Provider.Kind, stream: String) async throws {
    let service = try FakeService(kind, .init(200, stream))
    let outcome = await service.generate()
    #expect(outcome.error?.code == .declined)
    #expect(outcome.text.isEmpty)
    #expect(service.bodies.count == 1)
  }

  /// A model that cannot stop reasoning, and so has tools only in the Responses API.
  private static func reasoningModel(_ request: LoopbackServer.Request) -> LoopbackServer.Reply {
    let body = request.json
    if [body["reasoning_effort"], body["reasoning"]["effort"]].contains("none") {
      return refusal("Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
    }
    if body["temperature"] != .null { return refusal("Unsupported parameter: 'temperature' is not supported.") }
    guard request.target == "/v1/responses" else {
      guard body["tools"] == .null else {
        return refusal(
          "Function tools with reasoning_effort are not supported for m in /v1/chat/completions. "
            + "To use function tools, use /v1/responses or set reasoning_effort to 'none'.")
      }
      return Wire.whole(body["response_format"] == .null ? "Hello." : #"{"answer":"yes"}"#, .openAI)
    }
    let reasoning =
      #"{"type":"response.output_item.done","output_index":0,"item":{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"e"}}"#
    let call =
      #"{"type":"response.output_item.done","output_index":1,"item":{"type":"function_call","id":"fc_1","call_id":"c9","name":"time","arguments":"{}"}}"#
    let text = #"{"type":"response.output_text.delta","output_index":1,"delta":"Noon."}"#
    let end = #"{"type":"response.completed","response":{"error":null,"usage":{"input_tokens":9,"output_tokens":4}}}"#
    let hasResult = body["input"].elements.last?["type"] == "function_call_output"
    return .init(200, Wire.anthropic(reasoning, hasResult ? text : call, end))
  }

  @Test func trialFollowsAModelToTheResponsesAPI() async throws {
    let service = try FakeService(.openAI, respond: Self.reasoningModel)
    let passed = try await ProviderTrial(RemoteLanguageModel(service.client)).run()
    #expect(passed == ["an answer", "structured output", "a tool call"])
    let body = try #require(service.bodies.last)
    #expect(body["store"] == false)
    #expect(body["tools"].elements.first?["name"] == "time")
    #expect(
      body["input"].elements.suffix(3).map { $0["type"] } == ["reasoning", "function_call", "function_call_output"])
    #expect(body["input"].elements.last?["call_id"] == "c9")
    let outcome = await service.generate(.withTools)
    #expect(outcome.text == "Noon.")
    #expect(service.bodies.last?["text"]["format"]["schema"]["required"] == ["done"])
  }

  @Test(arguments: [
    (#"{"type":"error","code":"server_error","message":"Oops"}"#, FolioError.Code.serverError),
    (#"{"type":"response.failed","response":{"error":{"code":"rate_limit_exceeded","message":"Oops"}}}"#, .rateLimited),
    (#"{"type":"response.incomplete","response":{"incomplete_details":{"reason":"content_filter"}}}"#, .declined),
    (#"{"type":"response.incomplete","response":{"incomplete_details":{"reason":"max_output_tokens"}}}"#, .noReply),
  ])
  func failureInTheResponsesAPIIsNamed(event: String, code: FolioError.Code) async throws {
    let moved = Self.refusal(
      "This model is only supported in v1/responses and not in v1/chat/completions.", status: 404)
    #expect(try await FakeService(.openAI, moved, .init(200, Wire.anthropic(event))).generate().error?.code == code)
  }

  @Test(arguments: [("", "empty answer"), ("Hello.", "JSON schema"), (#"{"answer":"yes"}"#, "does not call tools")])
  func trialNamesWhatAModelCannotDo(reply: String, cause: String) async throws {
    let service = try FakeService(.anthropic, Wire.whole(reply, .anthropic))
    let error = await #expect(throws: FolioError.self) {
      try await ProviderTrial(RemoteLanguageModel(service.client)).run()
    }
    #expect(error?.cause.contains(cause) == true)
  }
}
