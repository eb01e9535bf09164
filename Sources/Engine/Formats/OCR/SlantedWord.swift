import Foundation
import PDFWire

/// A word as Vision finds it: by its corners, however the page lies.
struct SlantedWord {
  let text: String
  let topLeft: SIMD2<Float>
  let bottomLeft: SIMD2<Float>
  let bottomRight: SIMD2<Float>
}

extension PageWords {
  /// The page turned so that its words run from left to right.
  init(straightening slanted: [SlantedWord], width: Float, height: Float) {
    let along = slanted.reduce(SIMD2<Float>.zero) { $0 + $1.bottomRight - $1.bottomLeft }
    let isSideways = abs(along.y) > abs(along.x)
    self.init(width: isSideways ? height : width, height: isSideways ? width : height, origin: .recognized)
    angle = atan2(along.y, along.x)
    let shown = PageWords(width: width, height: height)
    words = slanted.map { word in
      let corners = [word.topLeft, word.bottomLeft, word.bottomRight].map {
        upright(Box(left: $0.x, top: $0.y, right: $0.x, bottom: $0.y), from: shown)
      }
      let box = corners[0].union(corners[1]).union(corners[2])
      let turns = corners[1].turns(towards: corners[2])
      return PlacedWord(text: word.text, box: box, size: turns.isMultiple(of: 2) ? box.height : box.width, turns: turns)
    }
  }
}
