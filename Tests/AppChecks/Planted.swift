// Each line that ends in "fault" must be refused by the type check, or it is not doing its job.
import AppModel
import SwiftUI

#if TYPES
  struct Faults: View {
    let shelf: Shelf
    @Bindable var search: PassageSearch

    var body: some View { EmptyView() }
    var missingMember: some View { Text(shelf.missing) }  // fault
    var internalMember: some View { Text(shelf.library.name) }  // fault
    var wrongArgument: some View { Text("").onAppear { shelf.ask("a document") } }  // fault
    var wrongLabel: some View { Label("Ask", systemName: "book") }  // fault
    var missingAwait: some View { Button("Ask") { shelf.refresh() } }  // fault
    var wrongBinding: some View { Toggle("Ask", isOn: $search.text) }  // fault
    var readOnlyBinding: some View { Picker("Ask", selection: $search.loading) {} }  // fault
    var notIdentifiable: some View { ForEach([Screen.library]) { _ in Divider() } }  // fault
    var notAView: some View { VStack { shelf.filter } }  // fault
    nonisolated func offTheMainActor() -> String { shelf.filter }  // fault
    #if os(macOS)
      var otherSystem: some View { Divider().navigationBarTitleDisplayMode(.inline) }  // fault
    #endif
  }
#else
  final class Counter { var count: Int = 0 }

  @MainActor func race(_ counter: Counter) {
    Task.detached { counter.count += 1 }  // fault
  }
#endif
