import AppModel
import SwiftUI

struct ChatView: View {
  let session: Session
  @Bindable var chat: ChatConversation

  var body: some View {
    Transcript(turns: chat.turns.count, progress: [chat.turns.last?.reply.count ?? 0]) {
      if let name = chat.name { Text(name).font(.headline).frame(maxWidth: .infinity) }
      if chat.turns.isEmpty {
        ContentUnavailableView(
          "Chat", systemImage: "bubble.left.and.bubble.right",
          description: Text("The model alone. It does not read your documents, and nothing checks what it says."))
      }
      ForEach(chat.turns) { turn in
        MessageBubble(text: turn.message)
        if turn.forgotEarlier {
          Label("The model no longer sees the oldest messages.", systemImage: "scissors").font(.caption)
            .foregroundStyle(.secondary)
        }
        MarkdownView(text: turn.reply)
          .contextMenu { Button("Copy", systemImage: "doc.on.doc") { copyToClipboard(turn.reply) } }
        ReplyStatus(state: turn.state)
      }
      if chat.canRetry { Button("Retry", systemImage: "arrow.clockwise") { chat.retry() } }
      if chat.name == nil, !chat.turns.isEmpty, !chat.isAnswering {
        TaskButton("Keep This Chat…", systemImage: "square.and.arrow.down") { await chat.save() }.font(.footnote)
      }
    }
    .safeAreaInset(edge: .bottom, spacing: 0) {
      VStack(spacing: 0) {
        ModelStatus(models: session.models)
        Composer(
          prompt: "Message", text: $chat.draft, canSend: chat.canSend, isAnswering: chat.isAnswering,
          send: { chat.send() }, stop: { chat.stop() })
      }
      .background(.bar)
    }
  }
}
