import FolioCore
import FolioInference

/// OpenAI's Responses API, for the models that Chat Completions serves without tools, or not at all.
struct ResponsesDialect: ChatDialect {
  let path: String = "responses"
  let sendsEvents: Bool = true
  let manner: Manner

  func body(for request: GenerationRequest, model: String) -> JSONValue {
    // Strict tools, the default here, may have no optional argument.
    let tools: [JSONValue] = request.tools.map {
      [
        "type": "function", "name": .string($0.name), "description": .string($0.description),
        "parameters": $0.parameters.json, "strict": false,
      ]
    }
    // Unless told not to, OpenAI keeps every response. It takes no limit under 16.
    let required: JSONValue = [
      "model": .string(model), "input": .array(request.messages.flatMap(items)), "stream": true, "store": false,
      "max_output_tokens": JSONValue(max(16, manner.tokenLimit(for: request))),
    ]
    return required.adding([
      "reasoning": manner.reasoningEffort.map { ["effort": $0] }, "tools": .nonEmpty(tools),
      "text": request.schema.map {
        ["format": ["type": "json_schema", "name": "reply", "schema": $0.json, "strict": false]]
      },
      "temperature": manner.sendsSampling ? .number(request.sampling.temperature) : nil,
      "top_p": manner.sendsSampling ? .number(request.sampling.topP) : nil,
    ])
  }

  private func items(of message: ChatMessage) -> [JSONValue] {
    if message.role == .tool, let call = message.toolCalls.first {
      return [["type": "function_call_output", "call_id": .string(call.id), "output": .string(message.text)]]
    }
    if let turn = message.turnAsSent(callID: { $0["call_id"].string }) { return turn }
    let text: [JSONValue] =
      message.text.isEmpty ? [] : [["role": .string(message.role.rawValue), "content": .string(message.text)]]
    return text
      + message.toolCalls.map {
        [
          "type": "function_call", "call_id": .string($0.id), "name": .string($0.name),
          "arguments": .string($0.argumentObject.text),
        ]
      }
  }

  func error(in value: JSONValue) -> JSONValue {
    value["type"] == "error" && value["error"] == .null
      ? value : value["error"] == .null ? value["response"]["error"] : value["error"]
  }

  func read(_ value: JSONValue, into state: inout StreamState) -> String {
    let (item, response) = (value["item"], value["response"])
    switch value["type"].string {
    case "response.output_text.delta": return value["delta"].string ?? ""
    case "response.refusal.delta": state.refusal = (state.refusal ?? "") + (value["delta"].string ?? "")
    case "response.output_item.done":
      let index = value["output_index"].integer ?? state.blocks.count
      state.blocks[index] = item
      if item["type"] == "reasoning" { state.hasThought = true }
      guard item["type"] == "function_call" else { break }
      state.calls[index] = StreamState.Call(
        id: item["call_id"].string ?? "", name: item["name"].string ?? "", arguments: item["arguments"].string ?? "")
    case "response.completed", "response.incomplete":
      state.promptTokens = response["usage"]["input_tokens"].integer ?? 0
      state.replyTokens = response["usage"]["output_tokens"].integer ?? 0
      state.cutOff = value["type"] == "response.incomplete"
      if response["incomplete_details"]["reason"] == "content_filter" { state.refusal = state.refusal ?? "" }
    default: break
    }
    return ""
  }
}
