import AppModel
import SwiftUI

/// A document to read. It has bars of its own, since it shares the window with another screen.
struct ReaderView: View {
  let library: OpenLibrary
  @Bindable var reader: Reader
  @AppStorage("readerTheme") private var theme: ReaderTheme = .system
  @AppStorage("readerTypeScale") private var typeScale: Double = 1
  @ScaledMetric private var typeSize: CGFloat = 18

  var body: some View {
    VStack(spacing: 0) {
      header
      if reader.finder.isShown { FindBar(reader: reader, finder: reader.finder) }
      if reader.offersPosition { positionOffer }
      PageScroller(library: library, reader: reader, style: PageStyle(theme: theme, size: typeSize * typeScale))
        .overlay { LoadingView(loading: reader.loading) { await reader.refresh() } }
      footer
    }
    .background(theme.paper).background(.background)
    .task(id: reader.document) { await reader.refresh() }
  }

  private var header: some View {
    HStack(spacing: 18) {
      TaskButton("Close", systemImage: "xmark") { await reader.close() }.accessibilityIdentifier("close-reader")
      Text(reader.document.title).font(.headline).lineLimit(1).accessibilityAddTraits(.isHeader)
      Spacer()
      contents
      Button("Find", systemImage: "magnifyingglass") { reader.finder.isShown = true }.keyboardShortcut("f")
      appearance
      more
    }
    .labelStyle(.iconOnly).buttonStyle(.borderless).padding().background(.bar)
  }

  private var contents: some View {
    Menu("Contents", systemImage: "list.bullet") {
      ForEach(reader.outline) { section in
        Button("\(section.heading.title), p. \(section.label)") { reader.go(to: section) }
      }
    }
    .disabled(reader.outline.isEmpty).fixedSize()
  }

  private var appearance: some View {
    Menu("Appearance", systemImage: "textformat.size") {
      if reader.hasPictures { Toggle("Show as Text", isOn: $reader.prefersText) }
      Button("Larger Type") { typeScale = min(typeScale * 1.1, 2.5) }.keyboardShortcut("+")
      Button("Smaller Type") { typeScale = max(typeScale / 1.1, 0.7) }.keyboardShortcut("-")
      Picker("Theme", selection: $theme) { ForEach(ReaderTheme.allCases, id: \.self) { Text($0.title).tag($0) } }
    }
    .fixedSize()
  }

  private var more: some View {
    Menu("More", systemImage: "ellipsis.circle") {
      Button("Ask This Document") { library.shelf.ask(reader.document) }
      TaskButton("Note on This Page…") { await library.addNote(in: reader) }
      if let title = reader.sectionTitle {
        Button("Summarise “\(title)”") { library.conversation.summarize(reader.document, section: title) }
      }
      Divider()
      TaskButton("I Have Read to Here") { await reader.markAsReadToHere() }
      Button("Reading Position…") { library.shelf.pickPosition(in: reader.document) }
    }
    .fixedSize()
  }

  private var positionOffer: some View {
    HStack(spacing: 16) {
      Text("Keep answers to the pages that you have read?")
      Spacer()
      Button("No") { reader.waivePosition() }
      TaskButton("Follow My Reading") { await reader.followReading() }.buttonStyle(.borderedProminent)
    }
    .font(.footnote).buttonStyle(.borderless).padding(.horizontal).padding(.vertical, 8).background(.bar)
  }

  private var footer: some View {
    HStack(spacing: 20) {
      Text(reader.page(reader.current)?.name ?? "").monospacedDigit().foregroundStyle(.secondary)
      Spacer()
      if reader.isReading {
        TaskButton("Catch Me Up") { await library.catchUp(in: reader) }
        TaskButton("Who Is This?") { await library.identify(in: reader) }
      } else {
        Button("Continue Reading") { library.shelf.read(reader.document) }
      }
    }
    .font(.subheadline).lineLimit(1).buttonStyle(.borderless).padding().background(.bar)
  }
}

private struct FindBar: View {
  let reader: Reader
  @Bindable var finder: PageFinder
  @FocusState private var isFocused: Bool

  var body: some View {
    HStack(spacing: 16) {
      TextField("Find in the pages read", text: $finder.text).literalInput().focused($isFocused)
        .onSubmit { finder.step(by: 1) }
      Text(finder.tally).font(.footnote).monospacedDigit().foregroundStyle(.secondary)
      Group {
        Button("Previous Match", systemImage: "chevron.up") { finder.step(by: -1) }
          .keyboardShortcut("g", modifiers: [.command, .shift])
        Button("Next Match", systemImage: "chevron.down") { finder.step(by: 1) }.keyboardShortcut("g")
      }
      .labelStyle(.iconOnly).disabled(!finder.hasMatches)
      Button("Done") { finder.clear() }.keyboardShortcut(.escape, modifiers: [])
    }
    .buttonStyle(.borderless).padding(.horizontal).padding(.vertical, 8).background(.bar)
    .onAppear { isFocused = true }
    .task(id: finder.text) { await finder.run(from: reader.current) }
  }
}
