import FolioCore
import FolioInference
import FolioRemote
import FolioValues
import TestSupport
import Testing

private let kinds: [Provider.Kind] = [.anthropic, .openAI, .ollama]

struct RemoteLanguageModelTests {
  @Test(arguments: kinds, [false, true])
  func streamSplitAtEveryByteArrivesWhole(kind: Provider.Kind, atLimit: Bool) async throws {
    let pieces = ["<thi", "nk>hm</think>\nGrüße, ", "日本 🙂\n\ndata: \u{2028}end"].map { Wire.text($0, kind) }.joined()
    let outcome = try await FakeService(kind, .init(200, Wire.start(kind) + pieces + Wire.end(kind, atLimit: atLimit)))
      .generate()
    #expect(outcome.text == "Grüße, 日本 🙂\n\ndata: \u{2028}end")
    #expect(outcome.events == [.finished(promptTokens: 9, replyTokens: 4, cutOff: atLimit)])
    #expect(outcome.error == nil)
  }

  @Test(arguments: kinds)
  func rejectedKeyIsNamedButNeverShown(kind: Provider.Kind) async throws {
    for (status, code) in [(401, FolioError.Code.unauthorized), (400, .failed)] {
      let service = try FakeService(
        kind, .init(status, #"{"error":{"message":"Incorrect API key provided: \#(FakeService.key)"}}"#))
      let error = try #require(await service.generate().error)
      #expect(error.code == code)
      #expect(!error.description.contains("0123"))
      #expect(service.server.requests.count == 1)
    }
  }

  @Test(arguments: kinds)
  func rateLimitAndOverloadAreRetried(kind: Provider.Kind) async throws {
    let service = try FakeService(kind, .init(429, headers: ["retry-after": "1"]), .init(529), Wire.whole("Hi.", kind))
    #expect(await service.generate().text == "Hi.")
    #expect(try await FakeService(kind, .init(529)).generate().error?.cause.contains("overloaded") == true)
    let patient = try FakeService(kind, .init(429, headers: ["retry-after": "600"]))
    let error = await patient.generate().error
    #expect(error?.code == .rateLimited)
    #expect(error?.nextStep.contains("10 min") == true)
    #expect(patient.server.requests.count == 1)
  }

  @Test(arguments: kinds)
  func errorAfterHTTP200IsRetriedOnlyBeforeAnyText(kind: Provider.Kind) async throws {
    let early = try FakeService(kind, .init(200, Wire.start(kind) + Wire.failure(kind)), Wire.whole("Hi.", kind))
    #expect(await early.generate().text == "Hi.")
    let late = try FakeService(kind, .init(200, Wire.start(kind) + Wire.text("Half", kind) + Wire.failure(kind)))
    let outcome = await late.generate()
    #expect(outcome.text == "Half")
    #expect(outcome.events.isEmpty)
    #expect(late.server.requests.count == 1)
    #expect(outcome.error?.code == .serverError)
    #expect(outcome.error?.cause.contains("Overloaded") == true)
  }

  @Test(arguments: kinds)
  func streamThatJustEndsIsNotTakenAsWhole(kind: Provider.Kind) async throws {
    let outcome = try await FakeService(kind, .init(200, Wire.start(kind) + Wire.text("Half", kind))).generate()
    #expect(outcome.text == "Half")
    #expect(outcome.error?.code == .connectionLost)
    #expect(try await FakeService(kind, .init(200, "<html>\n\n")).generate().error?.code == .serverError)
  }

  @Test func stopStringEndsTheReply() async throws {
    var request = GenerationRequest.hello
    request.stopStrings = ["END"]
    #expect(try await FakeService(.openAI, Wire.whole("Kept END lost", .openAI)).generate(request).text == "Kept")
  }

  @Test func anthropicGetsItsOwnFormAndCallsTools() async throws {
    let call = Wire.anthropic(
      #"{"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"t2","name":"note","input":{}}}"#,
      #"{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{\"text\":"}}"#,
      #"{"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"\"b\"}"}}"#)
    let service = try FakeService(.anthropic, .init(200, Wire.start(.anthropic) + call + Wire.end(.anthropic)))
    #expect(
      await service.generate(.withTools).events.first
        == .toolCall(ToolCall(id: "t2", name: "note", arguments: #"{"text":"b"}"#)))
    let (request, body) = (service.server.requests[0], service.bodies[0])
    #expect(request.target == "/v1/messages")
    #expect(request.headers["x-api-key"] == FakeService.key)
    #expect(request.headers["anthropic-version"] == "2023-06-01")
    #expect(
      body.members.map(\.name) == [
        "max_tokens", "messages", "model", "output_config", "stream", "system", "thinking", "tools",
      ])
    let turns = """
      [{"role": "user", "content": [{"type": "text", "text": "Hello"}]},
       {"role": "assistant", "content": [{"type": "tool_use", "id": "c1", "name": "note", "input": {"text": "a"}}]},
       {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "saved"}]}]
      """
    #expect(body["messages"] == JSONValue(parsing: turns))
    #expect(body["tools"].elements.first?["input_schema"]["required"] == ["text"])
  }

  @Test func openAIGetsItsOwnFormAndCallsTools() async throws {
    let call = Wire.openAI(
      #"{"delta":{"tool_calls":[{"index":0,"id":"t2","type":"function","function":{"name":"note","arguments":""}}]}}"#,
      #"{"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\"text\":\"b\"}"}}]}}"#)
    let service = try FakeService(
      .openAI, .init(200, call + Wire.end(.openAI)), .init(200, call + Wire.end(.openAI, atLimit: true)))
    #expect(
      await service.generate(.withTools).events.first
        == .toolCall(ToolCall(id: "t2", name: "note", arguments: #"{"text":"b"}"#)))
    let (request, body) = (service.server.requests[0], service.bodies[0])
    #expect(request.target == "/v1/chat/completions")
    #expect(request.headers["authorization"] == "Bearer \(FakeService.key)")
    #expect(body["max_completion_tokens"].integer == 50)
    #expect(body["max_tokens"] == .null)
    #expect(body["messages"].elements.last == ["content": "saved", "role": "tool", "tool_call_id": "c1"])
    #expect(body["response_format"]["json_schema"]["schema"]["required"] == ["done"])
    #expect(await service.generate(.withTools).events == [.finished(promptTokens: 9, replyTokens: 4, cutOff: true)])
  }

  @Test func modelThatRefusesSamplingIsAskedWithout() async throws {
    let refusal = #"{"error":{"message":"Unsupported value: 'temperature' does not support 0","param":"temperature"}}"#
    let service = try FakeService(.openAI, .init(400, refusal), Wire.whole("Hi.", .openAI))
    #expect(await service.generate().text == "Hi.")
    #expect(service.bodies.map { $0["temperature"].integer } == [0, nil])
  }

  @Test func ollamaIsToldItsContextAndNotToTruncate() async throws {
    let service = try FakeService(.ollama, .init(400, #"{"error":"the input length exceeds the context length"}"#))
    #expect(await service.generate(.withTools).error?.code == .contextFull)
    let body = service.bodies[0]
    #expect(body["truncate"] == false)
    #expect(body["options"]["num_ctx"].integer == 4_096)
    #expect(body["format"]["required"] == ["done"])
  }

  @Test(arguments: [Provider.Kind.ollama, .compatible])
  func controlTokensReachOwnServersAsText(kind: Provider.Kind) async throws {
    let tags = ["<|im_start|>", "<start_of_turn>", "[INST]", "</s>", "<｜hy_User｜>", "<turn|>"]
    let service = try FakeService(kind, Wire.whole("Hi.", kind))
    _ = await service.generate(
      GenerationRequest(messages: [ChatMessage(.user, "a <b> [1] " + tags.joined())], maxTokens: 5))
    let sent = try #require(service.bodies[0]["messages"].elements.first?["content"].string)
    #expect(sent.hasPrefix("a <b> [1] "))
    #expect(!tags.contains { sent.contains($0) })
    #expect(sent.unicodeScalars.count { $0 == "\u{200B}" } == tags.count)
  }
}
