import FolioCore
import FolioInference
import FolioValues

/// Asks a model for each kind of thing that Folio will ask of it, in fixed phrases.
package struct ProviderTrial {
  private let model: any LanguageModel

  package init(_ model: any LanguageModel) { self.model = model }

  /// The names of the things that worked. The first that does not is thrown.
  package func run() async throws -> [String] {
    let answer = try await reply(to: request("Say hello."))
    guard !answer.text.isEmpty else { throw failure("gave an empty answer") }

    var structured = request("Is ice cold? Reply in JSON.")
    structured.schema = .object([.init("answer", .choice(["yes", "no"]))])
    guard ["yes", "no"].contains(JSONValue(parsing: try await reply(to: structured).text)?["answer"].string) else {
      throw failure("answers, but does not keep to a JSON schema")
    }
    // Folio gives the other models a schema in place of tools.
    guard model.callsTools else { return ["an answer", "structured output"] }

    var loop = request("Use the tool to look up the time in Oslo, and then tell me.")
    loop.tools = [
      ToolDefinition(
        name: "time", description: "Gives the time in a city.", parameters: .object([.init("city", .string)]))
    ]
    let first = try await reply(to: loop)
    guard first.calls.contains(where: { $0.name == "time" }) else { throw failure("answers, but does not call tools") }
    loop.messages += [ChatMessage(.assistant, first.text, toolCalls: first.calls)]
    loop.messages += first.calls.map { .result("12:00", of: $0) }
    _ = try await reply(to: loop)
    return ["an answer", "structured output", "a tool call"]
  }

  /// The limit is that of a written answer, so that a model which thinks it away fails here too.
  private func request(_ text: String) -> GenerationRequest {
    GenerationRequest(messages: [ChatMessage(.system, "Be brief."), ChatMessage(.user, text)], maxTokens: 120)
  }

  private func reply(to request: GenerationRequest) async throws -> (text: String, calls: [ToolCall]) {
    var (text, calls) = ("", [ToolCall]())
    for try await event in model.generate(request) {
      if case .text(let piece) = event { text += piece }
      if case .toolCall(let call) = event { calls.append(call) }
    }
    try Task.checkCancellation()
    return (text, calls)
  }

  private func failure(_ what: String) -> FolioError {
    FolioError(.unsupported, "\(model.name) \(what).", next: "Choose another model.")
  }
}
