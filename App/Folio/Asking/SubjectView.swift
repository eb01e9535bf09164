import AppModel
import SwiftUI

/// Shows what is being asked and how far it has been read, and changes either with one tap.
struct SubjectBar: View {
  let shelf: Shelf

  var body: some View {
    HStack {
      Button(shelf.subjectName ?? String(localized: "Whole Library"), systemImage: "books.vertical") {
        shelf.pickSubject()
      }
      .accessibilityHint("Changes what is asked")
      Spacer()
      if let document = shelf.soleDocument {
        Button("Read", systemImage: "book") { shelf.read(document) }.labelStyle(.iconOnly).padding(.horizontal, 8)
      }
      if shelf.soleDocument != nil || !shelf.partlyRead.isEmpty {
        Button {
          shelf.pickPosition()
        } label: {
          position
        }
        .layoutPriority(1)
      }
    }
    .font(.subheadline).lineLimit(1).buttonStyle(.borderless).padding(.horizontal).padding(.vertical, 10).background(
      .bar)
  }

  @ViewBuilder private var position: some View {
    if let document = shelf.soleDocument, let label = shelf.positionLabel(of: document) {
      Label("Read to p. \(label)", systemImage: "bookmark.fill")
    } else if shelf.partlyRead.isEmpty {
      Label("Set Position", systemImage: "bookmark")
    } else {
      Label("\(shelf.partlyRead.count) partly read", systemImage: "bookmark.fill")
    }
  }
}

struct SubjectView: View {
  let shelf: Shelf

  var body: some View {
    List {
      CheckRow(title: String(localized: "Whole Library"), isOn: shelf.subject == .library) { shelf.subject = .library }
      if !shelf.tags.isEmpty {
        Section("Tags") {
          ForEach(shelf.tags) { tag in
            CheckRow(title: tag.id, isOn: shelf.subject == .tag(tag)) { shelf.subject = .tag(tag) }
          }
        }
      }
      Section("Documents") {
        ForEach(shelf.askable) { document in
          HStack {
            CheckRow(title: document.title, isOn: shelf.isChosen(document)) { shelf.toggle(document) }
            if let label = shelf.positionLabel(of: document) {
              Button("p. \(label)", systemImage: "bookmark.fill") { shelf.pickPosition(in: document) }
                .font(.caption).buttonStyle(.borderless)
            }
          }
        }
      }
    }
    .opacity(shelf.askable.isEmpty ? 0 : 1)
    .states(
      shelf.loading, isEmpty: shelf.askable.isEmpty, "Nothing to Ask Yet", systemImage: "books.vertical",
      "A document appears here once it has been read."
    ) { await shelf.refresh() }
    .navigationTitle("What to Ask").inlineTitle().sheetSize(width: 420, height: 440).toolbar { CloseButton() }
  }
}
