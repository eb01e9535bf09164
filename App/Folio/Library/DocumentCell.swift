import AppModel
import SwiftUI

/// A document in the grid or the list. A tap asks it.
struct DocumentCell: View {
  let library: OpenLibrary
  let document: Document
  let isRow: Bool

  var body: some View {
    let layout = isRow ? AnyLayout(HStackLayout(spacing: 14)) : AnyLayout(VStackLayout(alignment: .leading))
    VStack(alignment: .leading, spacing: 6) {
      Button {
        library.shelf.ask(document)
      } label: {
        layout {
          CoverView(shelf: library.shelf, document: document).frame(maxWidth: isRow ? 44 : .infinity)
          caption
        }
        .contentShape(Rectangle())
      }
      .buttonStyle(.plain).disabled(!document.isAskable).accessibilityHint("Asks this document")
      if document.isAskable {
        Button("Read", systemImage: "book") { library.shelf.read(document) }.font(.caption).buttonStyle(.borderless)
      }
      DocumentProgress(imports: library.imports, document: document)
    }
    .contextMenu { actions }
  }

  private var caption: some View {
    VStack(alignment: .leading, spacing: 2) {
      Text(document.title).font(.subheadline.weight(.medium)).foregroundStyle(.primary).lineLimit(3)
      if let author = document.author { Text(author).lineLimit(1) }
      if let label = library.shelf.positionLabel(of: document) {
        Label("Read to p. \(label)", systemImage: "bookmark.fill")
      } else if document.isAskable {
        Text("^[\(document.pages) page](inflect: true)")
      }
    }
    .font(.caption).frame(maxWidth: .infinity, alignment: .leading)
  }

  @ViewBuilder private var actions: some View {
    if document.isAskable {
      Button("Read", systemImage: "book") { library.shelf.read(document) }
      Button("Summarise", systemImage: "text.append") { library.conversation.summarize(document) }
      Button("Reading Position…", systemImage: "bookmark") { library.shelf.pickPosition(in: document) }
      Button("History", systemImage: "clock") { library.history.show(for: document) }
    }
    Button("Details and Tags…", systemImage: "tag") { library.shelf.editDetails(of: document) }
    TaskButton("Remove…", systemImage: "trash", role: .destructive) { await library.shelf.remove(document) }
  }
}

private struct CoverView: View {
  let shelf: Shelf
  let document: Document
  @State private var image: Image?

  var body: some View {
    Rectangle().fill(.tint.opacity(0.15)).aspectRatio(0.72, contentMode: .fit)
      .overlay {
        if let image {
          image.resizable().scaledToFill()
        } else {
          Text(String(document.title.prefix(1))).font(.system(.largeTitle, design: .serif)).foregroundStyle(.tint)
        }
      }
      .clipShape(RoundedRectangle(cornerRadius: 6)).shadow(color: .black.opacity(0.15), radius: 3, y: 2)
      .accessibilityHidden(true)
      .task(id: [document.isAskable, document.position == 0]) {
        image = Picture(encoded: await shelf.cover(of: document))?.image
      }
  }
}

private struct DocumentProgress: View {
  let imports: ImportQueue
  let document: Document

  var body: some View {
    if let problem = imports.problem(of: document) { ProblemLabel(problem: problem) }
    if imports.canPause(document) {
      HStack {
        ProgressView(value: imports.progress(of: document)?.stageFraction ?? 0).accessibilityLabel("Indexing")
        TaskButton("Pause", systemImage: "pause.circle") { await imports.pause(document) }
          .labelStyle(.iconOnly).buttonStyle(.borderless)
      }
    } else if imports.canResume(document) {
      TaskButton(document.state == .failed ? "Retry" : "Resume Indexing", systemImage: "arrow.clockwise") {
        await imports.resume(document)
      }
      .font(.caption).buttonStyle(.borderless)
    }
  }
}
