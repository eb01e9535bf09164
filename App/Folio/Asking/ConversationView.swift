import AppModel
import SwiftUI

/// The switch between the three conversations, and the one in front.
struct ConversationView: View {
  let session: Session
  @Bindable var navigation: Navigation

  var body: some View {
    content
      .inlineTitle()
      .sensoryFeedback(.impact(weight: .light), trigger: session.isAnswering)
      .toolbar {
        ToolbarItem(placement: .principal) {
          Picker("Conversation", selection: $navigation.mode) {
            ForEach(Mode.allCases, id: \.self) { Text($0.title).tag($0) }
          }
          .pickerStyle(.segmented).fixedSize()
        }
        ToolbarItem(placement: .primaryAction) { ExportButton(session: session) }
        ToolbarItem(placement: .primaryAction) {
          // A long press opens the menu.
          Menu {
            TaskButton("New Named Chat…", systemImage: "character.cursor.ibeam") { await session.chat.startNamed() }
          } label: {
            Label("New Chat", systemImage: "square.and.pencil")
          } primaryAction: {
            session.newConversation()
          }
        }
      }
  }

  @ViewBuilder private var content: some View {
    switch navigation.mode {
    case .documents:
      WithLibrary(libraries: session.libraries) { (library: OpenLibrary) in
        QuestionsView(session: session, library: library, conversation: library.conversation)
      }
    case .chat: ChatView(session: session, chat: session.chat)
    case .assistant: AssistantView(session: session, assistant: session.assistant)
    }
  }
}

/// A view of its own, so that the transcript is not made again for each word of a reply.
private struct ExportButton: View {
  let session: Session

  var body: some View {
    if !session.isAnswering, let transcript = session.transcript {
      ShareLink("Export Conversation", item: transcript)
    }
  }
}
