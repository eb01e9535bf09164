import AppModel
import SwiftUI

struct ShelfView: View {
  let session: Session
  let library: OpenLibrary
  @Bindable var shelf: Shelf
  @AppStorage("showsCovers") private var showsCovers: Bool = true
  @ScaledMetric private var coverWidth: CGFloat = 130

  var body: some View {
    documents
      .overlay {
        if shelf.loading == .done { emptyState } else { LoadingView(loading: shelf.loading) { await shelf.refresh() } }
      }
      .safeAreaInset(edge: .bottom) { ImportStatus(session: session, imports: library.imports) }
      .searchable(text: $shelf.filter, prompt: "Title, author or tag")
      .toolbar {
        LibraryMenu(libraries: session.libraries)
        options
        ScanButton(navigation: session.navigation)
        Button("Add Documents", systemImage: "plus") { session.navigation.pickFiles() }
      }
  }

  @ViewBuilder private var documents: some View {
    if showsCovers {
      ScrollView {
        LazyVGrid(columns: [GridItem(.adaptive(minimum: coverWidth), spacing: 20, alignment: .top)], spacing: 24) {
          ForEach(shelf.shown) { document in DocumentCell(library: library, document: document, isRow: false) }
        }
        .padding()
      }
    } else {
      List(shelf.shown) { document in DocumentCell(library: library, document: document, isRow: true) }
    }
  }

  @ViewBuilder private var emptyState: some View {
    if shelf.documents.isEmpty {
      ContentUnavailableView {
        Label("No Documents", systemImage: "books.vertical")
      } description: {
        Text("Add PDF, EPUB, Word, HTML or text files, or a whole folder.")
      } actions: {
        Button("Add Documents") { session.navigation.pickFiles() }.buttonStyle(.borderedProminent)
        Button("Add the Example Manual") { session.addExample() }
      }
    } else if shelf.shown.isEmpty {
      ContentUnavailableView.search
    }
  }

  private var options: some View {
    Menu("View Options", systemImage: "line.3.horizontal.decrease.circle") {
      Picker("View", selection: $showsCovers) {
        Label("Covers", systemImage: "square.grid.2x2").tag(true)
        Label("List", systemImage: "list.bullet").tag(false)
      }
      Picker("Sort By", selection: $shelf.order) {
        Text("Newest").tag(Shelf.Order.newest)
        Text("Title").tag(Shelf.Order.title)
        Text("Author").tag(Shelf.Order.author)
        Text("Size").tag(Shelf.Order.size)
      }
      Picker("Tag", selection: $shelf.tag) {
        Text("All Tags").tag(DocumentTag?.none)
        ForEach(shelf.tags) { tag in Text(tag.id).tag(DocumentTag?.some(tag)) }
      }
    }
  }
}
