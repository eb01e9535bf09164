import AppModel
import SwiftUI

struct ReaderView: View {
  @Bindable var reader: PageViewer
  let conversation: DocumentConversation

  var body: some View {
    page
      .overlay { LoadingView(loading: reader.loading) { await reader.load() } }
      .safeAreaInset(edge: .bottom, spacing: 0) { pageTurner }
      .navigationTitle(reader.document.title).inlineTitle().sheetSize(width: 680, height: 640)
      .toolbar { CloseButton() }
      .task(id: reader.number) { await reader.load() }
  }

  @ViewBuilder private var page: some View {
    if !reader.prefersText, let image = Image(encoded: reader.image) {
      ZoomableImage(image: image) { step in reader.turn(to: reader.number + step) }
        .id(reader.page?.number).accessibilityLabel(reader.page?.text ?? "")
    } else {
      PageText(reader: reader).id(reader.page?.number)
    }
  }

  private var pageTurner: some View {
    VStack(alignment: .leading, spacing: 10) {
      ForEach(reader.notes) { note in Label(note.note, systemImage: "note.text").font(.footnote).lineLimit(3) }
      HStack(spacing: 20) {
        outline
        Spacer()
        Button("Previous Page", systemImage: "chevron.backward") { reader.turn(to: reader.number - 1) }
          .disabled(!reader.canGoBack).keyboardShortcut(.leftArrow, modifiers: [])
        Text(reader.pageName).font(.subheadline).monospacedDigit()
        if reader.isAtPosition {
          TaskButton("Read On") { await reader.readOn() }.font(.subheadline).accessibilityHint(
            "Moves your reading position")
        } else {
          Button("Next Page", systemImage: "chevron.forward") { reader.turn(to: reader.number + 1) }
            .disabled(!reader.canGoOn).keyboardShortcut(.rightArrow, modifiers: [])
        }
        Spacer()
        more
      }
      .labelStyle(.iconOnly).buttonStyle(.borderless).font(.title3)
    }
    .padding().background(.bar)
  }

  private var outline: some View {
    Menu("Outline", systemImage: "list.bullet") {
      ForEach(reader.outline) { section in
        Button("\(section.heading.title), p. \(section.label)") { reader.turn(to: section.heading.page) }
      }
    }
    .disabled(reader.outline.isEmpty).fixedSize()
  }

  private var more: some View {
    Menu("More", systemImage: "ellipsis.circle") {
      if reader.image != nil { Toggle("Show as Text", isOn: $reader.prefersText) }
      TaskButton("Note on This Page…") { await reader.addNote() }
      TaskButton("I Have Read to Here") { await reader.markAsReadToHere() }
      if let title = reader.sectionTitle {
        Button("Summarise “\(title)”") { conversation.summarize(reader.document, section: title) }
      }
    }
    .fixedSize()
  }
}

private struct PageText: View {
  let reader: PageViewer

  var body: some View {
    ScrollViewReader { proxy in
      ScrollView {
        VStack(alignment: .leading, spacing: 12) {
          ForEach(reader.paragraphs) { paragraph in
            Text(runs: paragraph.runs).id(paragraph.id).contextMenu {
              TaskButton("Highlight", systemImage: "highlighter") { await reader.highlight(paragraph) }
              TaskButton("Add Note…", systemImage: "note.text") { await reader.addNote(on: paragraph) }
              Button("Copy", systemImage: "doc.on.doc") { copyToClipboard(paragraph.text) }
            }
          }
        }
        .font(.system(.body, design: .serif)).lineSpacing(4).padding(24)
        .frame(maxWidth: 680, alignment: .leading).frame(maxWidth: .infinity)
      }
      .onAppear { if let marked = reader.markedParagraph { proxy.scrollTo(marked, anchor: .center) } }
    }
  }
}
