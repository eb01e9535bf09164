import FolioCore
import FolioHTTP
import FolioInference
import FolioValues
import Foundation

/// A language model behind a provider. A stream that breaks throws after the text so far.
package final class RemoteLanguageModel: LanguageModel {
  private typealias Emit = @Sendable (GenerationEvent) -> Void

  /// An error that came as a part of the stream, after HTTP 200.
  private struct StreamFailure: Error {
    let refusal: HTTPRefusal
    let isAfterText: Bool
  }

  package let name: String
  package let contextSize: Int
  private let client: ProviderClient
  private let dialect: Locked<any ChatDialect>

  package init(_ client: ProviderClient, contextSize: Int? = nil) throws {
    let kind = client.provider.kind
    self.client = client
    name = try client.model(for: .answers)
    // Hosted models take far more, but every token sent is paid for.
    self.contextSize = contextSize ?? (kind.needsKey ? 32_768 : 4_096)
    dialect =
      switch kind {
      case .anthropic: Locked(AnthropicDialect())
      case .ollama: Locked(OllamaDialect(contextSize: self.contextSize))
      default: Locked(OpenAIDialect(isOpenAI: kind == .openAI))
      }
  }

  /// The small models on one's own server keep to a schema better than to tool calling.
  package var callsTools: Bool { client.provider.kind.needsKey }

  /// Letters come three or more to a token; a digit, a mark or half of another script's character may be one.
  package func countTokens(_ text: String) -> Int {
    let sixths = text.utf8.reduce(0) { $0 + ($1 >= 0x80 ? 4 : $1 == 0x20 || (0x61...0x7A).contains($1 | 0x20) ? 2 : 6) }
    return (sixths + 5) / 6
  }

  package func generate(_ request: GenerationRequest) -> AsyncThrowingStream<GenerationEvent, any Error> {
    .running { [self] emit in
      var request = request
      request.maxTokens = min(request.maxTokens, contextSize)
      do {
        try await streamWithRetries(request, emit: emit)
      } catch let refusal as HTTPRefusal {
        throw client.explain(refusal)
      }
    }
  }

  private func streamWithRetries(_ request: GenerationRequest, emit: Emit) async throws {
    for failures in 1... {
      let used = dialect.withLock { $0 }
      do {
        return try await stream(request, in: used, emit: emit)
      } catch let failure as StreamFailure {
        if failure.isAfterText { throw failure.refusal }
        try await client.transport.retries.pause(after: failure.refusal, failures: failures)
      } catch let refusal as HTTPRefusal {
        guard var plainer = used as? OpenAIDialect, plainer.sendsSampling, [400, 422].contains(refusal.head.status),
          ["temperature", "top_p", "top_k", "repeat_penalty", "seed"].contains(where: refusal.body.contains)
        else { throw refusal }
        plainer.sendsSampling = false
        dialect.withLock { $0 = plainer }
      }
    }
  }

  private func stream(_ request: GenerationRequest, in dialect: any ChatDialect, emit: Emit) async throws {
    let http = try client.request(dialect.path, body: dialect.body(for: request, model: name))
    var (events, state, filter) = (EventData(), StreamState(), ReplyFilter(for: request))
    var (hasText, hasValues) = (false, false)
    for try await line in client.transport.lines(http) {
      guard let data = dialect.sendsEvents ? events.append(line) : line, !data.isEmpty else { continue }
      if data == "[DONE]" { break }
      guard let value = JSONValue(parsing: data) else { throw hasValues ? brokenOff : client.strangeReply }
      hasValues = true
      if value["error"] != .null {
        let head = HTTPHead(status: Self.status(of: value["error"]), headers: [:])
        throw StreamFailure(refusal: HTTPRefusal(head: head, body: http.redacting(data)), isAfterText: hasText)
      }
      let text = filter.append(dialect.read(value, into: &state))
      if !text.isEmpty { emit(.text(text)) }
      hasText = hasText || !text.isEmpty
      if filter.isStopped { break }
    }
    try Task.checkCancellation()
    guard let cutOff = filter.isStopped ? false : state.cutOff else {
      throw hasValues ? brokenOff : client.strangeReply
    }
    let rest = filter.finish()
    if !rest.isEmpty { emit(.text(rest)) }
    // Half a call must not be run.
    if !cutOff { for call in state.toolCalls { emit(.toolCall(call)) } }
    emit(.finished(promptTokens: state.promptTokens, replyTokens: state.replyTokens, cutOff: cutOff))
  }

  private var brokenOff: FolioError {
    FolioError(.connectionLost, "The reply from \(client.provider.name) broke off.", next: "Try again.")
  }

  /// The HTTP status that the error would have had before the stream began.
  private static func status(of error: JSONValue) -> Int {
    let statuses = [
      "overloaded_error": 529, "rate_limit_error": 429, "invalid_request_error": 400, "authentication_error": 401,
    ]
    return error["code"].integer ?? statuses[error["type"].string ?? ""] ?? 500
  }
}
