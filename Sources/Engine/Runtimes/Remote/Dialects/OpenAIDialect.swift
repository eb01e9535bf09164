import FolioCore
import FolioInference

/// OpenAI's Chat Completions API, which many other servers speak too.
struct OpenAIDialect: ChatDialect {
  let path: String = "chat/completions"
  let sendsEvents: Bool = true
  let isOpenAI: Bool
  let manner: Manner

  func body(for request: GenerationRequest, model: String) -> JSONValue {
    let limit = manner.tokenLimit(for: request)
    let required: JSONValue = [
      "model": .string(model), "messages": .array(request.messages.map(message)), "stream": true,
      "stream_options": ["include_usage": true], isOpenAI ? "max_completion_tokens" : "max_tokens": JSONValue(limit),
    ]
    let body = required.adding([
      "tools": .nonEmpty(request.tools.map(\.asFunction)), "reasoning_effort": manner.reasoningEffort,
      // How vLLM, and llama.cpp's server before it read the other option, turn thinking off.
      "chat_template_kwargs": isOpenAI || manner.thinking != .off ? nil : ["enable_thinking": false],
      "response_format": request.schema.map {
        ["type": "json_schema", "json_schema": ["name": "reply", "schema": $0.json]]
      },
    ])
    guard manner.sendsSampling else { return body }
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
      state.cutOff = ["length", "error"].contains(reason)
      if reason == "content_filter" { state.refusal = state.refusal ?? "" }
    }
    let delta = choice["delta"]
    if let more = delta["refusal"].string, !more.isEmpty { state.refusal = (state.refusal ?? "") + more }
    if ["reasoning_content", "reasoning"].contains(where: { delta[$0].string?.allSatisfy(\.isWhitespace) == false }) {
      state.hasThought = true
    }
    for piece in delta["tool_calls"].elements {
      let index = piece["index"].integer ?? state.calls.count
      var call = state.calls[index] ?? StreamState.Call(id: piece["id"].string ?? "")
      call.name += piece["function"]["name"].string ?? ""
      call.arguments += piece["function"]["arguments"].string ?? ""
      state.calls[index] = call
    }
    return delta["content"].string ?? ""
  }
}
