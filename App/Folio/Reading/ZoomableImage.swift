import SwiftUI

/// A page that zooms with a pinch or a double tap.
struct ZoomableImage: View {
  let image: Image
  @State private var zoom: CGFloat = 1
  @GestureState private var pinch: CGFloat = 1

  var body: some View {
    GeometryReader { space in
      let scale = Self.limited(zoom * pinch)
      ScrollView([.horizontal, .vertical]) {
        image.resizable().scaledToFit().frame(width: space.size.width * scale, height: space.size.height * scale)
      }
      .defaultScrollAnchor(.center)
      .scrollDisabled(zoom == 1)
    }
    .contentShape(Rectangle())
    .onTapGesture(count: 2) { zoom = zoom > 1 ? 1 : 2.5 }
    .simultaneousGesture(
      MagnifyGesture()
        .updating($pinch) { value, state, _ in state = value.magnification }
        .onEnded { value in zoom = Self.limited(zoom * value.magnification) }
    )
  }

  private static func limited(_ zoom: CGFloat) -> CGFloat { min(max(zoom, 1), 5) }
}
