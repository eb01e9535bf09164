import AppModel
import SwiftUI

struct HistoryView: View {
  @Bindable var history: HistoryList
  let shelf: Shelf
  let conversation: DocumentConversation

  var body: some View {
    List(history.entries) { entry in
      OpeningRow(
        text: Text(entry.question),
        caption: Text("\(entry.date.formatted(date: .abbreviated, time: .omitted)) · \(entry.answer.localizedText)")
      ) { conversation.reopen(entry) }
      .deletable { await history.delete(entry) }
    }
    .states(
      history.loading, isEmpty: history.entries.isEmpty, "No Answers", systemImage: "clock",
      "Your questions and their answers are kept here."
    ) {
      await history.refresh()
    }
    .searchable(text: $history.filter)
    .toolbar {
      Menu("Document", systemImage: "line.3.horizontal.decrease.circle") {
        Picker("Document", selection: $history.document) {
          Text("Whole Library").tag(Document.ID?.none)
          ForEach(shelf.askable) { document in Text(document.title).tag(Document.ID?.some(document.id)) }
        }
      }
      TaskButton("Delete All…", systemImage: "trash") { await history.deleteAll() }
    }
    .safeAreaInset(edge: .top, spacing: 0) {
      if let document = shelf.askable.first(where: { $0.id == history.document }) {
        Text(document.title).font(.subheadline).padding(8).frame(maxWidth: .infinity).background(.bar)
      }
    }
    .task(id: [history.filter, history.document]) { await history.refresh() }
    .task(id: conversation.isAnswering) { await history.refresh() }
  }
}
