import FolioCore
import FolioInference

/// Anthropic's Messages API. Current models refuse `temperature` and `top_p`, so no sampling is sent.
struct AnthropicDialect: ChatDialect {
  let path: String = "messages"
  let sendsEvents: Bool = true

  func body(for request: GenerationRequest, model: String) -> JSONValue {
    let system = request.messages.filter { $0.role == .system }.map(\.text).joined(separator: "\n\n")
    let tools: [JSONValue] = request.tools.map {
      ["name": .string($0.name), "description": .string($0.description), "input_schema": $0.parameters.json]
    }
    let required: JSONValue = [
      "model": .string(model), "max_tokens": JSONValue(request.maxTokens), "stream": true,
      "messages": .array(turns(request.messages)),
    ]
    return required.adding([
      "system": system.isEmpty ? nil : .string(system), "tools": .nonEmpty(tools),
      "output_config": request.schema.map { ["format": ["type": "json_schema", "schema": $0.json]] },
    ])
  }

  /// The results of one turn's calls must come together in one user message.
  private func turns(_ messages: [ChatMessage]) -> [JSONValue] {
    var turns: [(role: String, blocks: [JSONValue])] = []
    for message in messages where message.role != .system {
      let (role, blocks) = (message.role == .assistant ? "assistant" : "user", blocks(of: message))
      if turns.last?.role == role {
        turns[turns.count - 1].blocks += blocks
      } else if !blocks.isEmpty {
        turns.append((role, blocks))
      }
    }
    return turns.map { ["role": .string($0.role), "content": .array($0.blocks)] }
  }

  private func blocks(of message: ChatMessage) -> [JSONValue] {
    if message.role == .tool, let call = message.toolCalls.first {
      return [["type": "tool_result", "tool_use_id": .string(call.id), "content": .string(message.text)]]
    }
    let text: [JSONValue] =
      message.text.allSatisfy(\.isWhitespace) ? [] : [["type": "text", "text": .string(message.text)]]
    return text
      + message.toolCalls.map {
        ["type": "tool_use", "id": .string($0.id), "name": .string($0.name), "input": $0.argumentObject]
      }
  }

  func read(_ value: JSONValue, into state: inout StreamState) -> String {
    let (index, block, delta) = (value["index"].integer ?? 0, value["content_block"], value["delta"])
    switch value["type"].string {
    case "message_start":
      state.promptTokens = value["message"]["usage"]["input_tokens"].integer ?? 0
    case "content_block_start" where block["type"] == "tool_use":
      state.calls[index] = StreamState.Call(id: block["id"].string ?? "", name: block["name"].string ?? "")
    case "content_block_delta":
      state.calls[index]?.arguments += delta["partial_json"].string ?? ""
      return delta["text"].string ?? ""
    case "message_delta":
      state.replyTokens = value["usage"]["output_tokens"].integer ?? 0
      if let reason = delta["stop_reason"].string {
        state.cutOff = !["end_turn", "stop_sequence", "tool_use"].contains(reason)
      }
    default: break
    }
    return ""
  }
}
