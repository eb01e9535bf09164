import PDFWire

/// A page's ruling lines, with the strokes of each line joined.
struct Rules {
  /// In points. Strokes this close are one line, as are the two of a double rule.
  static let tolerance: Float = 2.5

  /// From the top down, and from left to right.
  let level: [Box]
  let upright: [Box]
  let shades: [Box]

  init(_ lines: [Box] = [], shades: [Box] = []) {
    level = Self.joined(lines.filter { $0.width > $0.height })
    upright = Self.joined(lines.filter { $0.width <= $0.height }.map(\.transposed)).map(\.transposed)
    self.shades = shades
  }

  /// The level rules that lie from one height to another.
  func level(from top: Float, to bottom: Float) -> ArraySlice<Box> {
    var range = level.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = level[middle].top >= top ? range.lowerBound..<middle : middle + 1..<range.upperBound
    }
    return level[range.lowerBound...].prefix { $0.top <= bottom }
  }

  /// The rule between two lines of text. An underline, which ends where its words do, is none.
  func rule(under above: Box, over below: Box) -> Box? {
    level(from: above.midY + above.height / 4, to: below.midY - below.height / 4).first {
      $0.left < above.midX && $0.right > above.midX && $0.width > above.width + above.height * 0.6
    }
  }

  func stands(between first: Box, and second: Box) -> Bool {
    upright.contains {
      $0.left > first.right - 1 && $0.left < second.left + 1 && $0.top < first.midY && $0.bottom > first.midY
    }
  }

  /// The smallest shade behind a box.
  func shade(behind box: Box) -> Box? { shades.lazy.filter { $0.contains(centreOf: box) }.min { $0.area < $1.area } }

  private static func joined(_ strokes: [Box]) -> [Box] {
    var lines: [Box] = []
    var rest = strokes.sorted { $0.midY < $1.midY }[...]
    while let y = rest.first?.midY {
      let row = rest.prefix { $0.midY <= y + tolerance }
      rest = rest.dropFirst(max(row.count, 1))
      let start = lines.count
      for stroke in row.sorted(by: { $0.left < $1.left }) {
        if lines.count > start, stroke.left <= lines[lines.count - 1].right + tolerance {
          lines[lines.count - 1].right = max(lines[lines.count - 1].right, stroke.right)
        } else {
          lines.append(Box(left: stroke.left, top: y, right: stroke.right, bottom: y))
        }
      }
    }
    return lines
  }
}

extension Box {
  var transposed: Box { Box(left: top, top: left, right: bottom, bottom: right) }

  func overlapsAcross(_ other: Box) -> Bool { left < other.right && other.left < right }
}
