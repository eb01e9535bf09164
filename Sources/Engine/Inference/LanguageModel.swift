/// Writes text, in this process or behind a provider.
package protocol LanguageModel: Sendable {
  var name: String { get }

  /// How many tokens the prompt and the reply may take together.
  var contextSize: Int { get }

  /// Whether `GenerationRequest.tools` is the way to have this model call tools. With others, use a schema.
  var callsTools: Bool { get }

  /// The tokens in `text`: exact where the tokeniser is at hand, else a high estimate.
  func countTokens(_ text: String) async throws -> Int

  /// Streams the reply. Message text is data: it never becomes a control token. Ending the stream stops the work.
  func generate(_ request: GenerationRequest) -> AsyncThrowingStream<GenerationEvent, any Error>

  /// The log odds that it replies "Yes" rather than "No". They tell how sure it is, which its words do not. Nil for
  /// a model whose logits are out of reach.
  func oddsOfYes(after messages: [ChatMessage]) async throws -> Double?
}

extension LanguageModel {
  package var callsTools: Bool { false }

  package func oddsOfYes(after messages: [ChatMessage]) async throws -> Double? { nil }
}

package struct ChatMessage: Sendable, Hashable, Codable {
  package enum Role: String, Sendable, Codable {
    case system, user, assistant, tool
  }

  package var role: Role
  package var text: String
  /// The calls that an assistant message makes, or the one call that a tool message answers.
  package var toolCalls: [ToolCall]

  package init(_ role: Role, _ text: String, toolCalls: [ToolCall] = []) {
    self.role = role
    self.text = text
    self.toolCalls = toolCalls
  }

  package static func result(_ text: String, of call: ToolCall) -> ChatMessage {
    ChatMessage(.tool, text, toolCalls: [call])
  }
}

package struct GenerationRequest: Sendable {
  package var messages: [ChatMessage]
  package var maxTokens: Int
  package var sampling: Sampling
  package var stopStrings: [String] = []
  /// Makes the reply one JSON value of this shape, unless it is cut off.
  package var schema: JSONSchema?
  /// Leaves the reply free, but for what stands between `<tool_call>` tags. Only llama.cpp can hold a model to it.
  package var callSchema: JSONSchema?
  package var tools: [ToolDefinition] = []

  package init(messages: [ChatMessage], maxTokens: Int, sampling: Sampling = .greedy) {
    self.messages = messages
    self.maxTokens = maxTokens
    self.sampling = sampling
  }
}

package struct Sampling: Sendable, Hashable {
  package var temperature: Double
  package var topP: Double
  package var topK: Int
  package var repetitionPenalty: Double
  package var seed: UInt32?

  package init(
    temperature: Double = 0, topP: Double = 1, topK: Int = 0, repetitionPenalty: Double = 1, seed: UInt32? = nil
  ) {
    self.temperature = temperature
    self.topP = topP
    self.topK = topK
    self.repetitionPenalty = repetitionPenalty
    self.seed = seed
  }

  /// Always the likeliest token, so that the same prompt gives the same reply.
  package static let greedy: Sampling = Sampling()
}

package enum GenerationEvent: Sendable, Hashable {
  /// The next piece of the reply: whole characters, without think blocks or stop strings.
  case text(String)
  /// A whole call of one of the request's tools.
  case toolCall(ToolCall)
  /// The last event. `cutOff` is true when the reply hit a length limit before its end.
  case finished(promptTokens: Int, replyTokens: Int, cutOff: Bool)
}
