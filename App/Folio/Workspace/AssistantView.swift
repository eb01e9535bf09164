import AppModel
import SwiftUI

struct AssistantView: View {
  let session: Session
  @Bindable var assistant: AssistantConversation

  var body: some View {
    Transcript(
      turns: assistant.turns.count,
      progress: [assistant.turns.last?.activities.count ?? 0, assistant.turns.last?.reply.count ?? 0]
    ) {
      if assistant.turns.isEmpty {
        ContentUnavailableView(
          "Assistant", systemImage: "checklist",
          description: Text(
            "It keeps notes, tasks and memories as plain files. Try “Remind me on Friday at nine to book the service.”")
        )
      }
      ForEach(assistant.turns) { turn in
        MessageBubble(text: turn.request)
        ForEach(turn.activities) { activity in ActivityRow(session: session, activity: activity) }
        if !turn.reply.isEmpty { MarkdownView(text: turn.reply) }
        ReplyStatus(state: turn.state)
      }
    }
    .safeAreaInset(edge: .bottom, spacing: 0) {
      VStack(spacing: 0) {
        ModelStatus(models: session.models)
        Composer(
          prompt: "Note, remember or remind", text: $assistant.draft, canSend: assistant.canSend,
          isAnswering: assistant.isAnswering, send: { assistant.send() }, stop: { assistant.stop() })
      }
      .background(.bar)
    }
  }
}

private struct ActivityRow: View {
  let session: Session
  let activity: ToolActivity

  var body: some View {
    HStack(alignment: .firstTextBaseline) {
      status
      VStack(alignment: .leading, spacing: 6) {
        Text(activity.summary)
        if let detail = activity.detail, activity.quotations.isEmpty { MarkdownView(text: detail) }
        if let problem = activity.problem { Text(problem.nextStep).foregroundStyle(.secondary) }
        ForEach(activity.quotations, id: \.self) { quotation in
          OpeningRow(
            text: Text(quotation.quote), caption: Text(quotation.place.caption)
          ) {
            session.libraries.current?.shelf.open(place: quotation.place)
          }
          .quoteBar()
        }
        if let change = activity.change {
          if let warning = change.warning { Text(warning).foregroundStyle(.secondary) }
          if session.assistant.isUndone(change) {
            Text("Undone").foregroundStyle(.secondary)
          } else {
            HStack(spacing: 16) {
              TaskButton("Open") { await session.explorer.open(path: change.path) }
              TaskButton("Undo") { await session.assistant.undo(change) }
            }
            .buttonStyle(.borderless)
          }
        }
      }
    }
    .font(.callout).padding(12).frame(maxWidth: .infinity, alignment: .leading)
    .background(.quaternary, in: RoundedRectangle(cornerRadius: 12))
    .sensoryFeedback(activity.status == .done ? .success : .warning, trigger: activity.status)
  }

  @ViewBuilder private var status: some View {
    switch activity.status {
    case .running: ProgressView().controlSize(.small)
    case .done: Image(systemName: "checkmark.circle.fill").foregroundStyle(.green).accessibilityLabel("Done")
    default: Image(systemName: "xmark.circle.fill").foregroundStyle(.orange).accessibilityLabel("Not done")
    }
  }
}
