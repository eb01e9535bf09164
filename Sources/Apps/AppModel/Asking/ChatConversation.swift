import FolioCore
import FolioKit
import Foundation
import Observation

/// A conversation with the model alone. It reads no library, and is kept only once it has a name.
@MainActor @Observable
public final class ChatConversation {
  /// A message and its reply so far.
  public struct ChatRow: Identifiable {
    /// Names the row.
    public let id: UUID = UUID()
    /// What the person wrote.
    public let message: String
    /// Nil for a turn of a saved chat.
    var date: Date?
    /// What the model has written.
    public internal(set) var reply: String = ""
    /// Where the reply has got to.
    public internal(set) var state: ReplyState = .writing
    /// True when older turns passed out of the model's view at this one.
    public internal(set) var forgotEarlier: Bool = false

    mutating func take(_ event: Chat.Event) {
      reply += event.text
      if event.droppedTurns > 0 { forgotEarlier = true }
    }
  }

  /// Oldest first.
  public private(set) var turns: [ChatRow] = []
  /// What is being typed.
  public var draft: String = ""
  /// The name that the chat is saved under, if it is.
  public private(set) var name: String?
  /// The saved chats, the latest first.
  public private(set) var past: [SavedChat] = []
  /// How reading those went.
  public private(set) var loading: Loading = .pending

  private let services: Services
  @ObservationIgnored private var chat: Chat
  @ObservationIgnored private var task: Task<Void, Never>?

  init(_ services: Services) {
    self.services = services
    chat = services.folio.models.registry.newChat()
  }

  /// Whether a reply is on its way.
  public var isAnswering: Bool { turns.last?.state == .writing }

  /// Whether the draft can be sent.
  public var canSend: Bool { !isAnswering && !draft.trimmed.isEmpty }

  /// Sends the draft.
  public func send() {
    guard canSend else { return }
    send(draft.trimmed)
    draft = ""
  }

  /// Whether the last message failed before any reply, and so can be sent again.
  public var canRetry: Bool { turns.last?.state.problem != nil && turns.last?.reply.isEmpty == true }

  /// Sends that message again.
  public func retry() { if canRetry { send(turns.removeLast().message) } }

  private func send(_ message: String) {
    let turn = ChatRow(message: message, date: Date())
    turns.append(turn)
    task = Task { [chat, previous = task] in
      // A reply that was stopped may take a moment to end.
      await previous?.value
      var outcome = ReplyState.done
      let (events, feed) = AsyncStream<Chat.Event>.makeStream()
      let showing = Task { for await event in events { update(turn.id) { $0.take(event) } } }
      do {
        if try await chat.send(turn.message, onEvent: { feed.yield($0) }).isCutOff { outcome = .stopped }
      } catch {
        outcome = ReplyState(after: error)
      }
      feed.finish()
      await showing.value
      update(turn.id) { $0.state = outcome }
    }
  }

  /// Stops the reply, keeping what has come.
  public func stop() {
    task?.cancel()
    if let last = turns.last { update(last.id) { $0.state = .stopped } }
  }

  /// Starts an empty chat.
  public func startNew() { show(nil) }

  /// Asks for a name, and starts an empty chat that is saved under it.
  public func startNamed() async {
    guard let name = await askName(startingWith: "") else { return }
    await services.dialogs.attempt {
      try await services.folio.models.registry.newChat().save(as: name)
      show(try services.folio.models.registry.savedChats.chat(named: name))
    }
    await refresh()
  }

  /// Asks for a name, and saves this chat and each later turn of it.
  public func save() async {
    guard let name = await askName(startingWith: String(turns.first?.message.prefix(40) ?? "")) else { return }
    await services.dialogs.attempt {
      try await chat.save(as: name)
      self.name = await chat.name
    }
    await refresh()
  }

  /// Goes on with a saved chat, as its file has it now.
  public func open(_ saved: SavedChat) async {
    await services.dialogs.attempt { show(try services.folio.models.registry.savedChats.chat(named: saved.name)) }
  }

  private func show(_ saved: SavedChat?) {
    stop()
    chat = services.folio.models.registry.newChat(continuing: saved)
    name = saved?.name
    turns = (saved?.turns ?? []).map {
      ChatRow(message: $0.message, reply: $0.reply, state: $0.isCutOff ? .stopped : .done)
    }
    services.navigation.talk(in: .chat)
  }

  /// Reads the saved chats again.
  public func refresh() async {
    let saved = services.folio.models.registry.savedChats
    loading = await loading.after { past = try await offload { _ in try saved.all() } }
  }

  /// Deletes a saved chat, once the person has confirmed.
  public func delete(_ saved: SavedChat) async {
    guard await services.dialogs.confirmDeletion(localized("Delete “\(saved.name)”?")) else { return }
    if name == saved.name {
      stop()
      await finish()
      (chat, name, turns) = (services.folio.models.registry.newChat(), nil, [])
    }
    await services.dialogs.attempt { try services.folio.models.registry.savedChats.delete(saved.name) }
    await refresh()
  }

  func finish() async { await task?.value }

  private func askName(startingWith text: String) async -> String? {
    await services.dialogs.text(
      localized("Name This Chat"), localized("It is kept as a plain file."), startingWith: text,
      action: localized("Save"))
  }

  /// A reply that has ended stays as it is.
  private func update(_ id: ChatRow.ID, _ change: (inout ChatRow) -> Void) {
    if let index = turns.firstIndex(where: { $0.id == id && $0.state == .writing }) { change(&turns[index]) }
  }
}
