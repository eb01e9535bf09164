import FolioCore
import FolioInference
import FolioText
import FolioValues

/// Has the model pick a call's arguments out of the request. Its schema allows only stretches of the request itself,
/// so even the smallest model cannot change a number or invent a word.
struct SlotFiller {
  private static let shots: Int = 3

  let turn: AssistantTurn
  let route: Router.Route

  /// One value for each of the aim's slots. `mending` is an earlier try and why it failed.
  func values(in request: String, mending: (values: [String], error: FolioError)? = nil) async throws -> [String] {
    let stretches = Stretches(of: request, for: route, notes: try await turn.context.files(in: [.notes]))
    if let whole = stretches.only { return [whole] }
    let choices = route.aim.slots.map(stretches.choices)
    guard !choices.contains([]) else {
      throw FolioError(.usage, "I cannot tell which words you mean.", next: "Say it all in one sentence.")
    }
    if choices.allSatisfy({ $0.count == 1 }) { return choices.map { $0[0] } }
    // The model says only how a long stretch starts and ends.
    let schema = JSONSchema.object(
      zip(route.aim.slots, choices).map { .init($0, .choice($1.map(Self.abridged).unique)) })
    var shots = route.examples.prefix(Self.shots).reversed().map { (undated($0.text), json($0.values)) }
    var prompt = Self.abridged(request, to: 60)
    if let mending {
      shots.append((prompt, json(mending.values)))
      prompt = "Error: \(mending.error) \(prompt)"
    }
    let reply = try await turn.fill(schema, for: prompt, after: shots)
    return try zip(route.aim.slots, choices).map { slot, stretches in
      guard let value = stretches.first(where: { Self.abridged($0) == reply[slot].string }) else {
        throw FolioError(
          .failed, "The model did not keep to the words of the request.", next: "Try again in other words.")
      }
      return value
    }
  }

  private func undated(_ text: String) -> String {
    route.aim == .task || route.aim == .remind ? DatePhrase.masking(text, with: "") : text
  }

  private func json(_ values: [String]) -> JSONValue {
    .object(zip(route.aim.slots, values).map { .init($0, .string($1)) })
  }

  private static func abridged(_ text: String) -> String { abridged(text, to: 20) }

  private static func abridged(_ text: String, to length: Int) -> String {
    let words = text.split(whereSeparator: \.isWhitespace)
    let kept = words.count <= length ? words : words.prefix(length * 2 / 3) + ["…"] + words.suffix(length / 3)
    return kept.joined(separator: " ").shortened(to: length * 12)
  }
}

extension AssistantTurn {
  /// One short reply under a schema. The prompt holds the person's words and fixed examples, and nothing from a file.
  func fill(_ schema: JSONSchema, for request: String, after shots: [(String, JSONValue)]) async throws -> JSONValue {
    let messages =
      [ChatMessage(.system, "Copy the parts of the request into JSON.")]
      + shots.flatMap { [ChatMessage(.user, $0), ChatMessage(.assistant, $1.text)] } + [ChatMessage(.user, request)]
    var generation = GenerationRequest(messages: messages, maxTokens: 400)
    generation.schema = schema
    var reply = ""
    for try await event in try await parts.model().generate(generation) {
      if case .text(let text) = event { reply += text }
    }
    try Task.checkCancellation()
    Trace.note("the model fills in: \(reply)")
    return JSONValue(parsing: reply) ?? .null
  }
}

extension [String] {
  fileprivate var unique: [String] {
    var seen: Set<String> = []
    return filter { seen.insert($0).inserted }
  }
}
