import FolioInference
import FolioValues
import Foundation

/// A conversation with the active model. It reads no library, and is kept in memory until it is saved.
///
///     let chat = registry.newChat()
///     try await chat.send("Hello") { print($0.text, terminator: "") }
package actor Chat {
  /// A message and its reply.
  package struct Turn: Sendable, Hashable, Codable {
    /// What the person wrote.
    package let message: String
    /// What the model wrote, without its thinking.
    package let reply: String
    /// True when the reply was stopped, broke off or reached its length limit.
    package let isCutOff: Bool
  }

  /// Something that happens during a reply. Later releases add properties.
  package struct Event: Sendable, Hashable {
    /// The next piece of the reply; it may be empty.
    package var text: String = ""
    /// How many of the oldest turns have just passed out of the model's view. They stay in `turns`.
    package var droppedTurns: Int = 0
  }

  private static let standardPrompt: String = "You are Folio, a helpful assistant. Answer clearly and briefly."

  /// The whole conversation.
  package private(set) var turns: [Turn]
  /// The name that the chat is saved under, if it is. Each later turn is then saved too.
  package private(set) var name: String?
  private let models: ModelRegistry
  private var window: ChatWindow = ChatWindow()
  private var isReplying: Bool = false

  init(models: ModelRegistry, continuing saved: SavedChat? = nil) {
    self.models = models
    turns = saved?.turns ?? []
    name = saved?.name
  }

  /// Sends a message and streams the reply. When the task is cancelled or the model fails, this throws, and what
  /// was written so far stays in `turns`, marked as cut off.
  @discardableResult
  package func send(_ message: String, onEvent: @Sendable (Event) -> Void = { _ in }) async throws -> Turn {
    guard !message.allSatisfy(\.isWhitespace) else {
      throw FolioError(.usage, "The message is empty.", next: "Type something.")
    }
    guard !isReplying else {
      throw FolioError(.usage, "A reply is still being written.", next: "Wait for it, or stop it.")
    }
    isReplying = true
    defer { isReplying = false }
    var reply = ""
    let outcome: Result<Bool, any Error>
    do {
      outcome = .success(try await write(replyTo: message, into: &reply, onEvent: onEvent))
    } catch {
      if reply.isEmpty { throw error }
      outcome = .failure(error)
    }
    let turn = Turn(message: message, reply: reply, isCutOff: (try? outcome.get()) ?? true)
    turns.append(turn)
    if let name { try models.savedChats.append(turn, to: name, whole: turns) }
    _ = try outcome.get()
    return turn
  }

  /// Saves the chat, sealed, in the workspace. A name that another chat has is refused.
  package func save(as name: String) throws {
    if name == self.name { return }
    self.name = try models.savedChats.create(name, turns: turns).name
  }

  /// Returns whether the reply was cut off.
  private func write(replyTo message: String, into reply: inout String, onEvent: @Sendable (Event) -> Void) async throws
    -> Bool
  {
    let active = try await models.activeOrInstalled()
    let (profile, model) = (try models.activeProfile(of: active), try await models.languageModel(for: active))
    let system = profile.systemPrompt.isEmpty ? Self.standardPrompt : profile.systemPrompt
    let maxTokens = min(profile.answerLength ?? min(2_048, model.contextSize / 4), model.contextSize / 2)
    var next = window
    try await next.fit(turns, besides: [system, message], leaving: maxTokens, in: model)
    while true {
      let past = turns[next.start...].flatMap { [ChatMessage(.user, $0.message), ChatMessage(.assistant, $0.reply)] }
      let messages = [ChatMessage(.system, system)] + past + [ChatMessage(.user, message)]
      do {
        for try await event in model.generate(
          GenerationRequest(messages: messages, maxTokens: maxTokens, sampling: profile.sampling))
        {
          // Only now is it sure that the message fits, and that the old turns had to go.
          if next.start > window.start { onEvent(Event(droppedTurns: next.start - window.start)) }
          window = next
          if case .finished(_, _, let cutOff) = event { return cutOff }
          guard case .text(let text) = event else { continue }
          reply += text
          onEvent(Event(text: text))
        }
        throw CancellationError()
      } catch let error as FolioError where error.code == .contextFull && reply.isEmpty && next.start < turns.count {
        // A server's context may be smaller than Folio was told.
        next.start += (turns.count - next.start + 1) / 2
      }
    }
  }
}
