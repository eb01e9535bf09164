import FolioCore
import FolioInference

/// Ollama's own chat API. Its OpenAI-compatible one cannot set the context size.
struct OllamaDialect: ChatDialect {
  let path: String = "api/chat"
  let sendsEvents: Bool = false
  let contextSize: Int
  let manner: Manner

  func body(for request: GenerationRequest, model: String) -> JSONValue {
    let sampling = request.sampling
    let options: JSONValue = [
      "num_ctx": JSONValue(contextSize), "num_predict": JSONValue(manner.tokenLimit(for: request)),
      "temperature": .number(sampling.temperature),
      "top_p": .number(sampling.topP), "top_k": JSONValue(sampling.topK),
      "repeat_penalty": .number(sampling.repetitionPenalty),
    ]
    // Left to itself, Ollama drops the start of a long prompt without a word.
    let required: JSONValue = [
      "model": .string(model), "messages": .array(request.messages.map(message)), "truncate": false,
      "shift": false,
      "options": options.adding(["seed": sampling.seed.map { JSONValue(Int($0)) }]),
    ]
    return required.adding([
      "format": request.schema?.json, "tools": .nonEmpty(request.tools.map(\.asFunction)),
      // gpt-oss ignores false, and takes only a level.
      "think": manner.thinking == .off ? false : manner.reasoningEffort,
    ])
  }

  private func message(_ message: ChatMessage) -> JSONValue {
    let plain: JSONValue = ["role": .string(message.role.rawValue), "content": .string(message.inertText)]
    if message.role == .tool { return plain.adding(["tool_name": message.toolCalls.first.map { .string($0.name) }]) }
    let calls: [JSONValue] = message.toolCalls.map {
      ["function": ["name": .string($0.name), "arguments": $0.argumentObject]]
    }
    return plain.adding(["tool_calls": .nonEmpty(calls)])
  }

  func read(_ value: JSONValue, into state: inout StreamState) -> String {
    for call in value["message"]["tool_calls"].elements {
      let function = call["function"]
      state.calls[state.calls.count] = StreamState.Call(
        id: call["id"].string ?? "", name: function["name"].string ?? "", arguments: function["arguments"].text)
    }
    if value["message"]["thinking"].string?.allSatisfy(\.isWhitespace) == false { state.hasThought = true }
    if value["done"] == true {
      state.cutOff = value["done_reason"] == "length"
      state.promptTokens = value["prompt_eval_count"].integer ?? 0
      state.replyTokens = value["eval_count"].integer ?? 0
    }
    return value["message"]["content"].string ?? ""
  }
}
