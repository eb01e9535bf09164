import FolioKit
import Foundation
import Observation

/// A conversation with the assistant, which keeps notes, tasks and memories.
@MainActor @Observable
public final class AssistantConversation {
  /// A request, and what has come of it so far.
  public struct AssistantRow: Identifiable {
    /// Names the row.
    public let id: UUID = UUID()
    /// What the person wrote.
    public let request: String
    /// Each tool's status.
    public internal(set) var activities: [ToolActivity] = []
    /// The model's words.
    public internal(set) var reply: String = ""
    /// Where the reply has got to.
    public internal(set) var state: ReplyState = .writing

    mutating func take(_ event: AssistantEvent) {
      reply = event.reply?.modelText ?? reply + (event.text ?? "")
      guard let activity = event.activity else { return }
      if let index = activities.firstIndex(where: { $0.id == activity.id }) {
        activities[index] = activity
      } else {
        activities.append(activity)
      }
    }
  }

  /// Oldest first.
  public private(set) var turns: [AssistantRow] = []
  /// What is being typed.
  public var draft: String = ""

  private var undone: Set<WorkspaceChange.ID> = []
  private let services: Services
  private let explorer: Explorer
  @ObservationIgnored private var library: Library?
  @ObservationIgnored private var assistant: Assistant?
  @ObservationIgnored private var task: Task<Void, Never>?

  init(_ services: Services, explorer: Explorer) {
    self.services = services
    self.explorer = explorer
  }

  /// Whether a reply is on its way.
  public var isAnswering: Bool { turns.last?.state == .writing }

  /// Whether the draft can be sent.
  public var canSend: Bool { !isAnswering && !draft.trimmed.isEmpty }

  /// Sends the draft.
  public func send() {
    guard canSend else { return }
    let (turn, assistant) = (AssistantRow(request: draft.trimmed), assistant ?? makeAssistant())
    (draft, self.assistant) = ("", assistant)
    turns.append(turn)
    task = Task { [previous = task] in
      await previous?.value
      var outcome = ReplyState.done
      do {
        for try await event in assistant.send(turn.request) { update(turn.id) { $0.take(event) } }
      } catch {
        outcome = ReplyState(after: error)
      }
      // A task of its own, since a turn that was stopped may have changed a file too.
      await Task { await explorer.refresh() }.value
      update(turn.id) { $0.state = outcome }
    }
  }

  /// Stops the reply. What the tools have done stays done.
  public func stop() {
    task?.cancel()
    if let last = turns.last { update(last.id) { $0.state = .stopped } }
  }

  /// Starts afresh.
  public func clear() {
    stop()
    (turns, assistant) = ([], nil)
  }

  /// Whether a change has been taken back.
  public func isUndone(_ change: WorkspaceChange) -> Bool { undone.contains(change.id) }

  /// Takes a change back.
  public func undo(_ change: WorkspaceChange) async {
    if await explorer.change({ try await $0.undo(change.id) }) { undone.insert(change.id) }
  }

  /// What the assistant has read of the documents may now be out of scope, so the conversation ends.
  func use(_ library: Library?) {
    self.library = library
    clear()
  }

  func finish() async { await task?.value }

  private func makeAssistant() -> Assistant {
    services.folio.assistant(library: library, scope: Scope()) { [dialogs = services.dialogs] request in
      await dialogs.confirm(localized("Allow the assistant to do this?"), request.message, action: localized("Allow"))
    }
  }

  private func update(_ id: AssistantRow.ID, _ change: (inout AssistantRow) -> Void) {
    if let index = turns.firstIndex(where: { $0.id == id && $0.state == .writing }) { change(&turns[index]) }
  }
}

extension ToolActivity {
  /// Why the tool failed.
  public var problem: Problem? { status == .failed ? error.map(Problem.init) : nil }
}
