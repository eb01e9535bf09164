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
  private let manner: Locked<Manner> = Locked(Manner())

  package init(_ client: ProviderClient, contextSize: Int? = nil) throws {
    let kind = client.provider.kind
    self.client = client
    name = try client.model(for: .answers)
    // Hosted models take far more, but every token sent is paid for.
    self.contextSize = contextSize ?? (kind.needsKey ? 32_768 : 4_096)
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
    var failures = 0
    while true {
      let used = manner.withLock { $0 }
      let next: Manner
      do {
        guard let roomier = try await stream(request, in: used, emit: emit) else { return }
        next = roomier
      } catch let failure as StreamFailure {
        if failure.isAfterText { throw failure.refusal }
        failures += 1
        try await client.transport.retries.pause(after: failure.refusal, failures: failures)
        continue
      } catch let refusal as HTTPRefusal {
        guard let plainer = used.after(refusal, from: client.provider.kind) else { throw refusal }
        next = plainer
      }
      Trace.note("asking \(name) again: \(next)")
      manner.withLock { $0 = next }
    }
  }

  private func dialect(in manner: Manner) -> any ChatDialect {
    switch client.provider.kind {
    case .anthropic: AnthropicDialect(manner: manner)
    case .ollama: OllamaDialect(contextSize: contextSize, manner: manner)
    case _ where manner.usesResponsesAPI: ResponsesDialect(manner: manner)
    case let kind: OpenAIDialect(isOpenAI: kind == .openAI, manner: manner)
    }
  }

  /// Returns nil once the reply is given. Where the model needs room to think, it gives nothing, and returns that.
  private func stream(_ request: GenerationRequest, in manner: Manner, emit: Emit) async throws -> Manner? {
    let dialect = dialect(in: manner)
    let http = try client.request(dialect.path, body: dialect.body(for: request, model: name))
    var (events, state, filter) = (EventData(), StreamState(), ReplyFilter(for: request))
    var (written, hasValues) = (0, false)
    for try await line in client.transport.lines(http) {
      guard let data = dialect.sendsEvents ? events.append(line) : line, !data.isEmpty else { continue }
      if data == "[DONE]" { break }
      guard let value = JSONValue(parsing: data) else { throw hasValues ? brokenOff : client.strangeReply }
      hasValues = true
      if case let error = dialect.error(in: value), error != .null {
        let (head, body) = (HTTPHead(status: Self.status(of: error), headers: [:]), ["error": error] as JSONValue)
        throw StreamFailure(refusal: HTTPRefusal(head: head, body: http.redacting(body.text)), isAfterText: written > 0)
      }
      let text = filter.append(dialect.read(value, into: &state))
      if written == 0, state.hasThought, let roomier = manner.withRoomToThink { return roomier }
      if !text.isEmpty { emit(.text(text)) }
      written += countTokens(text)
      if filter.isStopped { break }
      // Room that was not used for thinking is not for a longer reply. The count is a high estimate.
      if manner.thinking != .off, written / 2 > request.maxTokens {
        (state.cutOff, state.replyTokens) = (true, request.maxTokens)
        break
      }
    }
    try Task.checkCancellation()
    if let reason = state.refusal { throw declined(http.redacting(reason)) }
    guard let cutOff = filter.isStopped ? false : state.cutOff else {
      throw hasValues ? brokenOff : client.strangeReply
    }
    let rest = filter.finish()
    if cutOff, written == 0, rest.isEmpty, state.calls.isEmpty {
      // Some services hide all signs of thinking.
      guard let roomier = manner.withRoomToThink else { throw thoughtTooLong }
      return roomier
    }
    if !rest.isEmpty { emit(.text(rest)) }
    // Half a call must not be run.
    if !cutOff { for call in state.toolCalls { emit(.toolCall(call)) } }
    emit(.finished(promptTokens: state.promptTokens, replyTokens: state.replyTokens, cutOff: cutOff))
    return nil
  }

  private func declined(_ reason: String) -> FolioError {
    FolioError(
      .declined, "\(name) declined to answer." + (reason.isEmpty ? "" : " It said: “\(reason.prefix(300))”"),
      next: "Ask in other words, or choose another model.")
  }

  private var thoughtTooLong: FolioError {
    FolioError(
      .noReply, "\(name) spent its whole limit on thinking, and wrote nothing.",
      next: "Choose a model that thinks less.")
  }

  private var brokenOff: FolioError {
    FolioError(.connectionLost, "The reply from \(client.provider.name) broke off.", next: "Try again.")
  }

  /// The HTTP status that the error would have had before the stream began.
  private static func status(of error: JSONValue) -> Int {
    let statuses = [
      "overloaded_error": 529, "rate_limit_error": 429, "invalid_request_error": 400, "authentication_error": 401,
      "rate_limit_exceeded": 429, "invalid_prompt": 400, "context_length_exceeded": 400,
    ]
    return error["code"].integer ?? statuses[error["type"].string ?? ""] ?? statuses[error["code"].string ?? ""] ?? 500
  }
}
