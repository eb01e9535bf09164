import FolioCore
import FolioKit
import FolioModels

private let words: Parameter<[String]> = .arguments(
  "MESSAGE", required: false, "One message to answer. `-` stands for standard input.")
private let continued: Parameter<String?> = .option("continue", "NAME", "Go on with a saved chat.")
private let saveAs: Parameter<String?> = .option("save", "NAME", "Save the chat under this name.")
private let byLines: Parameter<Bool> = .flag("lines", "Take each line of standard input as a turn of one conversation.")

extension Command {
  static let chat: Command = Command(
    "chat", "Talk to the model, without documents.",
    details:
      "With no MESSAGE it opens a session on a terminal, and elsewhere answers all of standard input as one message. A chat reads no library, and is kept only if you save it.",
    parameters: [words, continued, saveAs, byLines],
    examples: ["folio chat", "folio chat 'Name three rivers.' --save rivers", "folio chat --continue rivers"]
  ) { context in
    let models = context.folio.models
    let chat = models.registry.newChat(continuing: try context[continued].map(models.registry.savedChats.chat(named:)))
    guard context[words].isEmpty || !context[byLines] else { throw context.misuse("--lines takes no MESSAGE.") }
    if context[words].isEmpty, context[byLines] || context.console.streams.isInteractive {
      // Any download, and its question, comes before the first prompt.
      _ = try await models.registry.languageModel()
      if let name = context[saveAs] { try await chat.save(as: name) }
      return try await session(for: chat, context).run()
    }
    if let name = context[saveAs] { try models.registry.savedChats.prepareToSave(as: name) }
    try await reply(to: oneMessage(context), in: chat, context, savingAs: context[saveAs])
  }
}

private func oneMessage(_ context: Context) async throws -> String {
  let typed = context[words].filter { $0 != "-" }.joined(separator: " ")
  guard context[words].isEmpty || context[words].contains("-") else { return typed }
  return [typed, try await context.text("-")].filter { !$0.isEmpty }.joined(separator: "\n\n")
}

private func session(for first: Chat, _ context: Context) async -> Session {
  let current = Locked(first)
  if let last = await first.turns.last, context.console.streams.isInteractive { context.console.show(last) }
  let commands = [
    Session.SlashCommand(name: "save", argument: "NAME", help: "Save this chat, and each later turn.") { name in
      try await current.withLock { $0 }.save(as: name)
      context.console.note("Saved. `folio chat --continue '\(name)'` goes on with it.")
    },
    Session.SlashCommand(name: "new", help: "Start again with an empty chat.") { _ in
      current.withLock { $0 = context.folio.models.registry.newChat() }
    },
  ]
  return Session(context: context, mode: "chat", commands: commands) { message in
    try await reply(to: message, in: current.withLock { $0 }, context)
  }
}

private func reply(to message: String, in chat: Chat, _ context: Context, savingAs name: String? = nil) async throws {
  let console = context.console
  let shown = Locked((wrapper: LineWrapper(width: console.width), hasText: false, dropped: 0))
  func endReply() { shown.withLock { if $0.hasText { console.print($0.wrapper.finish()) } } }
  let start = ContinuousClock.now
  let turn: Chat.Turn
  do {
    turn = try await chat.send(message) { event in
      shown.withLock { shown in
        if event.droppedTurns > 0 {
          console.note(
            Text(
              "The context is full: the model no longer sees the oldest \(event.droppedTurns.counted("turn")).", .dim))
        }
        if !shown.hasText, !event.text.isEmpty {
          Trace.note("first token", since: start)
        }
        shown.dropped += event.droppedTurns
        shown.hasText = shown.hasText || !event.text.isEmpty
        console.write(shown.wrapper.append(Text(event.text)))
      }
    }
  } catch {
    endReply()
    if shown.withLock({ $0.hasText }), !(error is CancellationError) {
      console.note(Text("The reply was cut off.", .warning))
    }
    throw error
  }
  endReply()
  if turn.isCutOff {
    console.note(
      Text("The reply was cut off at its length limit; `folio profile edit --answer-length` raises it.", .dim))
  }
  if let name { try await chat.save(as: name) }
  let (models, savedName) = (context.folio.models, await chat.name)
  try console.json([
    "answer": turn.reply, "cutOff": turn.isCutOff, "droppedTurns": shown.withLock { $0.dropped },
    "model": models.active()?.name,
    "profile": models.registry.profiles().active.name, "saved": savedName,
  ])
}

extension Console {
  func show(_ turn: Chat.Turn) {
    paragraph(Text("> " + turn.message, .bold))
    paragraph(Text(turn.reply) + (turn.isCutOff ? " \("[cut off]", .dim)" : ""))
  }
}
