import FolioCore
import FolioInference
import FolioValues
import Foundation

/// One conversation with the assistant, which keeps notes, tasks, reminders and memories in the workspace.
package final class Assistant: Sendable {
  /// Decides whether a change may be made. It may be called on any thread.
  package typealias ConsentHandler = @Sendable (AssistantConsent) async throws -> Bool

  /// How the model comes to call tools.
  package enum Style: String, Sendable, CaseIterable {
    /// Folio chooses the tool, and the model fills in its arguments under a schema.
    case guided
    /// The provider's own tool calling.
    case native
    /// The tools are listed in the prompt, and the model writes `<tool_call>` blocks.
    case plain
  }

  /// What the person's settings say at the time of a request.
  package struct Preferences: Sendable {
    let style: Style
    let instructions: String?
    let longestReply: Int?

    package init(style: Style, instructions: String? = nil, longestReply: Int? = nil) {
      self.style = style
      self.instructions = instructions
      self.longestReply = longestReply
    }
  }

  struct Parts: Sendable {
    let context: ToolContext
    let encoders: AssistantEncoders
    let model: @Sendable () async throws -> any LanguageModel
    let consent: ConsentHandler
    var instructions: String?
    var longestReply: Int?
  }

  private static let longestRequest: Int = 20_000

  private let parts: Parts
  private let preferences: @Sendable () throws -> Preferences
  private let exchanges: Locked<[Exchange]> = Locked([])

  package init(
    workspace: Workspace, documents: (any ScopedDocuments)?, encoders: AssistantEncoders,
    model: @escaping @Sendable () async throws -> any LanguageModel,
    preferences: @escaping @Sendable () throws -> Preferences, consent: @escaping ConsentHandler
  ) {
    let context = ToolContext(workspace: workspace, documents: documents, search: FileSearch(encoders: encoders))
    parts = Parts(context: context, encoders: encoders, model: model, consent: consent)
    self.preferences = preferences
  }

  /// Carries out a request. Leaving the loop, or cancelling its task, stops the work; what was done stays done.
  package func send(_ request: String) -> AsyncThrowingStream<AssistantEvent, any Error> {
    .running { [self] emit in emit(AssistantEvent(reply: try await reply(to: request.trimmed, emit: emit))) }
  }

  /// The tasks that are overdue or due today, and how many more of them draw on a page outside the scope.
  package func dueTasks() async throws -> (inScope: [WorkspaceFile], others: Int) {
    let all = try await parts.context.workspace.dueTasks()
    let shown = try await parts.context.inScope(all)
    return (shown, all.count - shown.count)
  }

  /// Forgets the conversation. Memories stay.
  package func reset() { exchanges.withLock { $0 = [] } }

  /// Writes the conversation to a new file in `chats/`. Nothing else puts it on disk.
  @discardableResult
  package func save(as title: String) async throws -> WorkspaceChange {
    let all = exchanges.withLock { $0 }
    let body = all.map { "## You\n\n\($0.request)\n\n## Folio\n\n\($0.reply.text)" }.joined(separator: "\n\n")
    return try await parts.context.workspace.change { drafts in
      var drafts = drafts
      drafts.sources = all.flatMap(\.sources)
      return try drafts.note(title, body: body, at: drafts.freePath(titled: title, in: .chats))
    }
  }

  private func reply(to request: String, emit: @escaping @Sendable (AssistantEvent) -> Void) async throws
    -> AssistantReply
  {
    guard !request.isEmpty else { throw FolioError(.usage, "The request is empty.", next: "Say what you want done.") }
    guard request.utf8.count <= Self.longestRequest else {
      throw FolioError(.tooLarge, "The request is too long.", next: "Put long text in a note.", remedy: .addNote)
    }
    let preferences = try preferences()
    var parts = parts
    (parts.instructions, parts.longestReply) = (preferences.instructions, preferences.longestReply)
    let turn = AssistantTurn(
      request, after: try await historyInScope(), parts: parts,
      usesModelKnowledge: try await parts.context.documents?.hasReadingPosition() != true, emit: emit)
    defer {
      var exchange = turn.exchange
      // A model's words may echo anything that it was shown.
      if !exchange.reply.modelText.isEmpty { exchange.sources = Array(Set(turn.conversation.flatMap(\.sources))) }
      if exchange.finding == nil, !exchange.reply.modelText.isEmpty {
        exchange.finding = (request, exchange.reply.modelText.labelledAsModelWritten)
      }
      if !exchange.reply.text.isEmpty { exchanges.withLock { $0.append(exchange) } }
    }
    if Set(request.foldedWords).subtracting(Set(words: "please that it this the last change")) == ["undo"] {
      await undo(in: turn)
    } else if preferences.style == .guided {
      try await GuidedLoop(turn: turn).run()
    } else {
      try await OpenLoop(turn: turn, usesNativeCalls: preferences.style == .native).run()
    }
    return turn.exchange.reply
  }

  /// A position may have moved back, or a document gone, since an earlier reply quoted it.
  private func historyInScope() async throws -> [Exchange] {
    let all = exchanges.withLock { $0 }
    let admitted = try await parts.context.admitted(among: all.flatMap(\.sources))
    return all.filter { admitted.isSuperset(of: $0.sources) }
  }

  private func undo(in turn: AssistantTurn) async {
    let activity = turn.start("undo", "Undoing")
    do {
      let change = try await parts.context.workspace.undo()
      // A summary or a file's name may quote a page, so only one that was shown before is shown.
      let isKnown = turn.history.contains { $0.reply.changes.contains { $0.id == change.id } }
      let summary =
        isKnown ? "Undone: \(change.summary)" : "Undid the last change in \(change.path.prefix { $0 != "/" })/."
      turn.finish(activity, with: ToolOutcome(summary: summary, detail: change.warning))
    } catch {
      turn.fail(activity, with: FolioError(error))
    }
  }
}
