import FolioCore
import FolioInference

/// Anthropic's Messages API. Current models refuse `temperature` and `top_p`, so no sampling is sent.
struct AnthropicDialect: ChatDialect {
  let path: String = "messages"
  let sendsEvents: Bool = true
  let manner: Manner

  func body(for request: GenerationRequest, model: String) -> JSONValue {
    let system = request.messages.filter { $0.role == .system }.map(\.text).joined(separator: "\n\n")
    let tools: [JSONValue] = request.tools.map {
      ["name": .string($0.name), "description": .string($0.description), "input_schema": $0.parameters.json]
    }
    let required: JSONValue = [
      "model": .string(model), "max_tokens": JSONValue(manner.tokenLimit(for: request)), "stream": true,
      "messages": .array(turns(request.messages)),
    ]
    let output = JSONValue.object([]).adding([
      "format": request.schema.map { ["type": "json_schema", "schema": $0.json] },
      "effort": manner.thinking == .low ? "low" : nil,
    ])
    return required.adding([
      "system": system.isEmpty ? nil : .string(system), "tools": .nonEmpty(tools),
      "thinking": manner.thinking == .off ? ["type": "disabled"] : nil,
      "output_config": output.members.isEmpty ? nil : output,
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
    if let turn = message.turnAsSent(callID: { $0["type"] == "tool_use" ? $0["id"].string : nil }) {
      // The service may send an empty text block, and refuses one.
      return turn.filter { $0["text"].string?.allSatisfy(\.isWhitespace) != true }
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
    case "content_block_start":
      state.blocks[index] = block
      if ["thinking", "redacted_thinking"].contains(block["type"]) { state.hasThought = true }
      guard block["type"] == "tool_use" else { break }
      state.calls[index] = StreamState.Call(id: block["id"].string ?? "", name: block["name"].string ?? "")
    case "content_block_delta":
      state.calls[index]?.arguments += delta["partial_json"].string ?? ""
      for name in ["text", "thinking", "signature"] {
        guard let more = delta[name].string, let block = state.blocks[index] else { continue }
        state.blocks[index] = block.setting(name, to: .string((block[name].string ?? "") + more))
      }
      return delta["text"].string ?? ""
    case "message_delta":
      state.replyTokens = value["usage"]["output_tokens"].integer ?? 0
      guard let reason = delta["stop_reason"].string else { break }
      state.cutOff = !["end_turn", "stop_sequence", "tool_use"].contains(reason)
      if reason == "refusal" { state.refusal = delta["stop_details"]["explanation"].string ?? "" }
      for (index, call) in state.calls {
        let input = JSONValue.object(JSONValue(parsing: call.arguments)?.members ?? [])
        state.blocks[index] = state.blocks[index]?.setting("input", to: input)
      }
    default: break
    }
    return ""
  }
}

extension JSONValue {
  fileprivate func setting(_ name: String, to value: JSONValue) -> JSONValue {
    .object(members.filter { $0.name != name } + [Member(name, value)])
  }
}
