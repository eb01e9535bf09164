import FolioCore
import FolioInference

/// OpenAI's Chat Completions API, which many other servers speak too.
struct OpenAIDialect: ChatDialect {
  /// A model that reasons counts its hidden thinking against the limit.
  private static let thinkingRoom: Int = 4_096

  let path: String = "chat/completions"
  let sendsEvents: Bool = true
  let isOpenAI: Bool
  /// Models that reason refuse sampling values, and some servers refuse those that only llama.cpp knows.
  var sendsSampling: Bool = true

  func body(for request: GenerationRequest, model: String) -> JSONValue {
    let limit = isOpenAI && !sendsSampling ? request.maxTokens + Self.thinkingRoom : request.maxTokens
    let required: JSONValue = [
      "model": .string(model), "messages": .array(request.messages.map(message)), "stream": true,
      "stream_options": ["include_usage": true], isOpenAI ? "max_completion_tokens" : "max_tokens": JSONValue(limit),
    ]
    let body = required.adding([
      "tools": .nonEmpty(request.tools.map(\.asFunction)),
      "response_format": request.schema.map {
        ["type": "json_schema", "json_schema": ["name": "reply", "schema": $0.json]]
      },
    ])
    guard sendsSampling else { return body }
    let sampling = request.sampling
    return body.adding([
      "temperature": .number(sampling.temperature), "top_p": .number(sampling.topP),
      "seed": sampling.seed.map { JSONValue(Int($0)) },
      "top_k": isOpenAI || sampling.topK == 0 ? nil : JSONValue(sampling.topK),
      "repeat_penalty": isOpenAI || sampling.repetitionPenalty == 1 ? nil : .number(sampling.repetitionPenalty),
    ])
  }

  private func message(_ message: ChatMessage) -> JSONValue {
    let plain: JSONValue = [
      "role": .string(message.role.rawValue), "content": .string(isOpenAI ? message.text : message.inertText),
    ]
    if message.role == .tool { return plain.adding(["tool_call_id": message.toolCalls.first.map { .string($0.id) }]) }
    let calls: [JSONValue] = message.toolCalls.map {
      [
        "id": .string($0.id), "type": "function",
        "function": ["name": .string($0.name), "arguments": .string($0.argumentObject.text)],
      ]
    }
    return plain.adding(["tool_calls": .nonEmpty(calls)])
  }

  func read(_ value: JSONValue, into state: inout StreamState) -> String {
    state.promptTokens = value["usage"]["prompt_tokens"].integer ?? state.promptTokens
    state.replyTokens = value["usage"]["completion_tokens"].integer ?? state.replyTokens
    // The chunk with the usage has no choices.
    guard let choice = value["choices"].elements.first else { return "" }
    if let reason = choice["finish_reason"].string, !reason.isEmpty {
      state.cutOff = ["length", "content_filter", "error"].contains(reason)
    }
    for piece in choice["delta"]["tool_calls"].elements {
      let index = piece["index"].integer ?? state.calls.count
      var call = state.calls[index] ?? StreamState.Call(id: piece["id"].string ?? "")
      call.name += piece["function"]["name"].string ?? ""
      call.arguments += piece["function"]["arguments"].string ?? ""
      state.calls[index] = call
    }
    return choice["delta"]["content"].string ?? choice["delta"]["refusal"].string ?? ""
  }
}
