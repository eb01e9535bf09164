import AppModel
import SwiftUI

/// The conversation with the documents.
struct QuestionsView: View {
  let session: Session
  let library: OpenLibrary
  @Bindable var conversation: DocumentConversation

  var body: some View {
    Transcript(turns: conversation.exchanges.count, progress: [conversation.exchanges.last?.text.count ?? 0]) {
      if conversation.exchanges.isEmpty {
        StartersView(session: session, library: library, starters: conversation.starters)
      }
      ForEach(conversation.exchanges) { exchange in ExchangeView(library: library, exchange: exchange) }
      QuestionButtons(conversation: conversation, questions: conversation.followUps)
    }
    .safeAreaInset(edge: .top, spacing: 0) { SubjectBar(shelf: library.shelf) }
    .safeAreaInset(edge: .bottom, spacing: 0) {
      VStack(alignment: .leading, spacing: 0) {
        ModelStatus(models: session.models)
        if conversation.canSend {
          Button("Check as a Claim", systemImage: "checkmark.seal") { conversation.check() }
            .keyboardShortcut(.return, modifiers: [.command, .shift])
            .font(.caption).buttonStyle(.bordered).padding(.horizontal).padding(.top, 6)
        }
        Composer(
          prompt: "Ask a question, or state a claim",
          text: $conversation.draft,
          canSend: conversation.canSend, isAnswering: conversation.isAnswering, send: { conversation.send() },
          stop: { conversation.stop() }, isListening: conversation.dictation.isListening,
          dictate: { conversation.toggleDictation() })
      }
      .background(.bar)
    }
  }
}

private struct StartersView: View {
  let session: Session
  let library: OpenLibrary
  let starters: Starters

  var body: some View {
    VStack(alignment: .leading, spacing: 10) {
      if library.shelf.askable.isEmpty, library.imports.isWorking {
        ProgressView("Reading your documents").frame(maxWidth: .infinity).padding(.top, 60)
      } else if library.shelf.askable.isEmpty {
        ContentUnavailableView {
          Label("Nothing to Ask Yet", systemImage: "books.vertical")
        } actions: {
          Button("Add Documents") { session.navigation.pickFiles() }.buttonStyle(.borderedProminent)
        }
      } else if let book = starters.bookToPlace {
        ContentUnavailableView {
          Label("How Far Have You Read?", systemImage: "bookmark")
        } description: {
          Text("Folio uses no page after that, so nothing is given away.")
        } actions: {
          Button("Set Reading Position") { library.shelf.pickPosition(in: book) }.buttonStyle(.borderedProminent)
          Button("Use the Whole Book") { starters.waivePosition(of: book) }
        }
      } else if !starters.questions.isEmpty {
        Text("Try asking").font(.headline).accessibilityAddTraits(.isHeader)
        QuestionButtons(conversation: library.conversation, questions: starters.questions)
      }
    }
    .task(id: starters.source) { await starters.load() }
  }
}

private struct QuestionButtons: View {
  let conversation: DocumentConversation
  let questions: [String]

  var body: some View {
    VStack(alignment: .leading, spacing: 8) {
      ForEach(questions, id: \.self) { question in
        Button {
          conversation.ask(question)
        } label: {
          Text(question).multilineTextAlignment(.leading)
        }
        .buttonStyle(.bordered)
      }
    }
  }
}
