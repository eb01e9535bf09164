import AppModel
import SwiftUI

/// The pages, one under another. Each tells the reader where it is.
struct PageScroller: View {
  let library: OpenLibrary
  let reader: Reader
  let style: PageStyle

  var body: some View {
    GeometryReader { space in
      ScrollViewReader { proxy in
        ScrollView {
          LazyVStack(spacing: 0) {
            ForEach(reader.numbers, id: \.self) { number in
              PageRow(library: library, reader: reader, number: number, style: style, height: space.size.height)
            }
          }
          if reader.endsAtPosition {
            Button("Read On") { reader.readOn() }.buttonStyle(.bordered).padding()
              .accessibilityHint("Your reading position then follows")
          }
        }
        .onAppear { scroll(proxy, to: reader.start) }
        .onChange(of: reader.destination) { scroll(proxy, to: reader.destination) }
      }
    }
  }

  /// That point of the page comes to the same point of the view, and so is always in it.
  private func scroll(_ proxy: ScrollViewProxy, to place: Reader.Destination) {
    proxy.scrollTo(place.page, anchor: UnitPoint(x: 0.5, y: place.depth))
  }
}

private struct PageRow: View {
  let library: OpenLibrary
  let reader: Reader
  let number: Int
  let style: PageStyle
  let height: CGFloat

  var body: some View {
    VStack(alignment: .leading, spacing: 10) {
      if let page = reader.page(number) {
        if reader.hasPictures, !reader.prefersText {
          PagePicture(reader: reader, page: page) { text(of: page) }
        } else {
          text(of: page)
        }
        ForEach(page.notes) { note in Label(note.note, systemImage: "note.text") }
        Text(page.name).frame(maxWidth: .infinity).opacity(0.6)
      } else {
        Color.clear.frame(height: height)
      }
    }
    .font(.footnote).foregroundStyle(style.theme.ink).padding(.horizontal).padding(.vertical, 12)
    .frame(maxWidth: 760).frame(maxWidth: .infinity)
    .background {
      GeometryReader { space in
        let frame = space.frame(in: .scrollView(axis: .vertical))
        let visibility = PageVisibility(top: frame.minY, bottom: frame.maxY, height: height)
        Color.clear.onChange(of: visibility, initial: true) { reader.observe(number, visibility) }
      }
    }
    .task(id: reader.page(number) == nil) { await reader.load(around: number) }
  }

  private func text(of page: ReaderPage) -> some View {
    SelectableText(text: style.attributedText(of: page)) { action, range in
      Task { await library.perform(action, on: range, of: page, in: reader) }
    }
  }
}

/// A page as it looks, or its text if it cannot be drawn.
private struct PagePicture<Fallback: View>: View {
  let reader: Reader
  let page: ReaderPage
  @ViewBuilder let fallback: () -> Fallback
  @State private var image: Image?
  @State private var hasFailed: Bool = false
  /// A4 until it is known. It outlasts the image, so that pages out of sight keep their height.
  @State private var shape: CGFloat = 0.71

  var body: some View {
    ZStack {
      if hasFailed {
        fallback()
      } else {
        Color(white: 1).aspectRatio(shape, contentMode: .fit).overlay { if let image { ZoomableImage(image: image) } }
          .accessibilityElement(children: .ignore).accessibilityLabel(page.text)
          .contextMenu { Button("Select Text", systemImage: "text.cursor") { reader.prefersText = true } }
      }
    }
    .task(id: page) {
      let picture = Picture(encoded: await reader.picture(of: page))
      if !Task.isCancelled { (image, shape, hasFailed) = (picture?.image, picture?.shape ?? shape, picture == nil) }
    }
    .onDisappear { image = nil }
  }
}
