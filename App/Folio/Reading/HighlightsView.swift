import AppModel
import SwiftUI

struct HighlightsView: View {
  let highlights: HighlightList

  var body: some View {
    List(highlights.all) { highlight in
      VStack(alignment: .leading, spacing: 6) {
        OpeningRow(
          text: Text(highlight.quote), caption: Text(highlight.place.caption)
        ) {
          highlights.open(highlight)
        }
        .quoteBar()
        if !highlight.note.isEmpty { Text(highlight.note).font(.callout) }
      }
      .deletable {
        await highlights.delete(highlight)
      } others: {
        TaskButton("Edit Note…", systemImage: "note.text") { await highlights.editNote(of: highlight) }
      }
    }
    .states(
      highlights.loading, isEmpty: highlights.all.isEmpty, "No Highlights", systemImage: "highlighter",
      "Select words in the reader, or touch and hold a citation."
    ) {
      await highlights.refresh()
    }
    .toolbar { ShareLink("Export as Markdown", item: highlights.markdown).disabled(highlights.all.isEmpty) }
    .task { await highlights.refresh() }
  }
}
