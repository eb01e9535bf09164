import FolioCore
import FolioInference
import FolioText
import FolioValues
import Foundation

/// The work on one request: what has been said and done so far, and the way to the model and to the person.
final class AssistantTurn {
  let parts: Assistant.Parts
  let history: [Exchange]
  /// False while a reading position is set: the model may know the book.
  let usesModelKnowledge: Bool
  var exchange: Exchange
  let reader: RequestReader
  private let emit: @Sendable (AssistantEvent) -> Void

  init(
    _ request: String, after history: [Exchange], parts: Assistant.Parts, usesModelKnowledge: Bool,
    emit: @escaping @Sendable (AssistantEvent) -> Void
  ) {
    self.parts = parts
    self.history = history
    self.usesModelKnowledge = usesModelKnowledge
    self.emit = emit
    exchange = Exchange(request: request)
    reader = RequestReader(request, parts: parts)
  }

  var context: ToolContext {
    var context = parts.context
    context.request = exchange.request
    return context
  }

  var conversation: [Exchange] { history + [exchange] }

  func start(_ tool: String, _ status: String) -> ToolActivity {
    let activity = ToolActivity(id: UUID().uuidString, tool: tool, summary: status)
    emit(AssistantEvent(activity: activity))
    return activity
  }

  @discardableResult
  func finish(_ activity: ToolActivity, with outcome: ToolOutcome, change: WorkspaceChange? = nil) -> ToolActivity {
    var activity = activity
    (activity.status, activity.summary, activity.detail) = (.done, outcome.summary, outcome.detail)
    (activity.change, activity.quotations) = (change, outcome.quotations)
    exchange.sources += outcome.sources + (outcome.file?.sources ?? [])
    exchange.path = change?.path ?? outcome.file?.path ?? exchange.path
    // A file's title in a summary is outside text too.
    if outcome.detail != nil || outcome.file != nil { exchange.holdsOutsideText = true }
    exchange.plantedCalls += ToolCallParser.parse(outcome.detail ?? "").filter {
      if case .call = $0 { true } else { false }
    }
    return record(activity)
  }

  @discardableResult
  func fail(_ activity: ToolActivity, with error: FolioError) -> ToolActivity {
    var activity = activity
    activity.status = error.code == .consentNeeded ? .declined : .failed
    // How to mend a call is for the model.
    (activity.error, activity.summary) = (error, error.code == .badCall ? error.cause : error.description)
    return record(activity)
  }

  /// Folio's own words, where no tool has any.
  func remark(_ text: String) { finish(start("remark", text), with: ToolOutcome(summary: text)) }

  /// Streams the model's words to the person, and returns them with the calls that it made.
  func generate(_ request: GenerationRequest, knownNumbers: Set<String>? = nil) async throws -> Generated {
    var (parser, screen, generated) = (ToolCallParser(), ReplyScreen(knownNumbers: knownNumbers), Generated())
    func show(_ text: String) {
      guard !text.isEmpty, usesModelKnowledge else { return }
      let piece = (generated.text.isEmpty && !exchange.reply.modelText.isEmpty ? "\n\n" : "") + text
      generated.text += text
      exchange.reply.modelText += piece
      emit(AssistantEvent(text: piece))
    }
    func take(_ items: [ToolCallParser.Item]) {
      for item in items {
        let id = "call-\(exchange.reply.activities.count + generated.calls.count + 1)"
        switch item {
        case .text(let text): show(screen.append(text))
        case .call(let name, let arguments): generated.calls.append(ToolCall(id: id, name: name, arguments: arguments))
        case .malformed: generated.calls.append(ToolCall(id: id, name: "", arguments: "{}"))
        }
      }
    }
    for try await event in try await parts.model().generate(request) {
      switch event {
      case .text(let text): take(parser.append(text))
      case .toolCall(let call): generated.calls.append(call)
      case .finished(_, _, let cutOff): exchange.reply.isCutOff = cutOff
      }
    }
    try Task.checkCancellation()
    take(parser.finish())
    show(screen.finish())
    generated.droppedClaim = screen.droppedClaim
    Trace.note("the model's calls: \(generated.calls.map { usesModelKnowledge ? $0.name + $0.arguments : "…" })")
    return generated
  }

  /// Puts the files that bear on the request before the person, and returns them as lines for a prompt.
  func recall(_ text: String, from folders: [WorkspaceFolder]) async throws -> [String] {
    let matches = Array(try await context.search.find(text, in: context.files(in: folders), byWords: false).prefix(3))
    guard !matches.isEmpty else { return [] }
    finish(start("recall", "Recalling"), with: context.outcome("From your files:", of: matches))
    exchange.reply.recalled += matches.map(\.file)
    // The newest comes last, where a model takes it to be the one that holds.
    return matches.filter { !$0.file.body.contains(String.modelLabel) }.sorted { $0.file.changed < $1.file.changed }.map
    {
      ($0.file.folder == .notes ? "\($0.file.title): " : "") + context.fact($0.excerpt.asData, of: $0.file)
    }
  }

  private func record(_ activity: ToolActivity) -> ToolActivity {
    exchange.reply.activities.append(activity)
    emit(AssistantEvent(activity: activity))
    return activity
  }
}

struct Generated {
  var text: String = ""
  var calls: [ToolCall] = []
  var droppedClaim: Bool = false
}
