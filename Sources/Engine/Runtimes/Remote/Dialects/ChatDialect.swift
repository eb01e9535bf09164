import FolioCore
import FolioInference
import Foundation

/// One service's way of asking for a reply and of streaming it.
protocol ChatDialect: Sendable {
  var path: String { get }
  /// True for server-sent events, false for one JSON value a line.
  var sendsEvents: Bool { get }

  func body(for request: GenerationRequest, model: String) -> JSONValue

  /// Takes one value of the stream, and returns the text in it.
  func read(_ value: JSONValue, into state: inout StreamState) -> String

  /// The error that a value of the stream reports, or null.
  func error(in value: JSONValue) -> JSONValue
}

extension ChatDialect {
  func error(in value: JSONValue) -> JSONValue { value["error"] }
}

/// What a stream has told so far, apart from its text.
struct StreamState {
  struct Call {
    var id: String = ""
    var name: String = ""
    var arguments: String = ""
  }

  var calls: [Int: Call] = [:]
  /// The turn in the service's own form, where it wants that back.
  var blocks: [Int: JSONValue] = [:]
  var hasThought: Bool = false
  /// Why the model would not answer, which may be empty.
  var refusal: String?
  var promptTokens: Int = 0
  var replyTokens: Int = 0
  /// Nil until the service says why the reply ended; then whether that was before its natural end.
  var cutOff: Bool?

  var toolCalls: [ToolCall] {
    let turn = hasThought && !blocks.isEmpty ? JSONValue.array(blocks.sorted { $0.key < $1.key }.map(\.value)) : nil
    return calls.sorted { $0.key < $1.key }.map { index, call in
      ToolCall(
        id: call.id.isEmpty ? "call_\(index)" : call.id, name: call.name,
        arguments: call.arguments.isEmpty ? "{}" : call.arguments, turn: turn?.text)
    }
  }
}

/// Joins the `data:` lines of each server-sent event.
struct EventData {
  private var lines: [Substring] = []

  /// The event's data, once a blank line ends it.
  mutating func append(_ line: String) -> String? {
    if line.utf8.starts(with: "data:".utf8) { lines.append(Substring(line.utf8.dropFirst(5).drop { $0 == 0x20 })) }
    guard line.isEmpty, !lines.isEmpty else { return nil }
    defer { lines = [] }
    return lines.joined(separator: "\n")
  }
}

extension ToolDefinition {
  /// The form that OpenAI and Ollama share.
  var asFunction: JSONValue {
    [
      "type": "function",
      "function": ["name": .string(name), "description": .string(description), "parameters": parameters.json],
    ]
  }
}

extension ToolCall {
  /// Malformed arguments go back as none, since the services accept only an object.
  var argumentObject: JSONValue { .object(JSONValue(parsing: arguments)?.members ?? []) }
}

extension JSONValue {
  /// Nil for no elements, so that the member is left out.
  static func nonEmpty(_ elements: [JSONValue]) -> JSONValue? { elements.isEmpty ? nil : .array(elements) }
}

extension ChatMessage {
  /// The turn with its thinking, less any call that was not run: the services refuse a call without a result.
  func turnAsSent(callID: (JSONValue) -> String?) -> [JSONValue]? {
    toolCalls.first?.turn.flatMap { JSONValue(parsing: $0) }?.elements.filter { block in
      callID(block).map(toolCalls.map(\.id).contains) ?? true
    }
  }

  /// Ollama and llama.cpp's server turn the spelling of a control token into the token, wherever it stands.
  /// A zero-width space after the first character keeps it text.
  var inertText: String {
    let tags =
      #"(<)(?=[|｜]|/?s>|[a-z_]+\|>|(?:start|end)_of_\w+>|[be]os>)|(\[)(?=/?(?:INST|SYSTEM_PROMPT|TOOL_\w+|AVAILABLE_TOOLS)\])"#
    return text.replacingOccurrences(of: tags, with: "$0\u{200B}", options: .regularExpression)
  }
}
