import AppModel
import SwiftUI

struct SearchView: View {
  @Bindable var search: PassageSearch
  let shelf: Shelf

  var body: some View {
    List(search.rows) { row in
      OpeningRow(
        text: Text(runs: row.runs), caption: Text(row.result.place.caption)
      ) {
        search.open(row)
      }
    }
    .states(
      search.loading, isEmpty: search.rows.isEmpty, search.text.isEmpty ? "Search Your Documents" : "No Results",
      systemImage: "magnifyingglass", "Pages past a reading position are left out."
    ) { await search.run() }
    .safeAreaInset(edge: .top, spacing: 0) { SubjectBar(shelf: shelf) }
    .searchable(text: $search.text, prompt: "Words or meaning")
    .toolbar { Toggle("Exact Words", systemImage: "quote.opening", isOn: $search.isExact) }
    .task(id: search.request) { await search.run() }
  }
}
