import PDFWire

/// The lines that strike words out. Such a line runs through the small letters and ends where they do, which a
/// chart's grid line behind a label does not.
struct Strikes {
  private(set) var lines: Set<Box> = []

  init(among rules: [Box], through glyphs: [Glyph]) {
    for isLevel in [true, false] {
      // Upright text is measured with its axes swapped.
      func level(_ box: Box) -> Box {
        isLevel ? box : Box(left: box.top, top: box.left, right: box.bottom, bottom: box.right)
      }
      let candidates = rules.map(level).filter { $0.height == 0 }.sorted { $0.top < $1.top }
      guard !candidates.isEmpty else { continue }
      var crossed: [Int: (box: Box, length: Float, weight: Int)] = [:]
      for glyph in glyphs where (abs(glyph.end.x - glyph.start.x) > abs(glyph.end.y - glyph.start.y)) == isLevel {
        let core = level(glyph.core)
        var index = Self.first(in: candidates, below: core.top + core.height * 0.1)
        while index < candidates.count, candidates[index].top < core.bottom - core.height * 0.2 {
          defer { index += 1 }
          guard candidates[index].left < core.midX, core.midX < candidates[index].right else { continue }
          let known = crossed[index] ?? (core, 0, 0)
          // A dash, a minus or a bracket can be drawn over a line, as in a root or an arrow.
          let isWritten = glyph.characters.unicodeScalars.contains {
            $0.properties.isAlphabetic || ("0"..."9").contains($0)
          }
          crossed[index] = (
            known.box.union(core), known.length + (isWritten ? core.width : 0),
            known.weight + (glyph.characters.first?.isNumber == true ? 2 : 1)
          )
        }
      }
      for (index, text) in crossed {
        let (rule, slack) = (candidates[index], text.box.height * 1.2)
        // One letter with a bar through it is a currency's sign.
        if text.weight > 1, text.box.left - rule.left < slack, rule.right - text.box.right < slack,
          text.length > rule.width * 0.4
        {
          lines.insert(level(rule))
        }
      }
    }
  }

  func cross(_ letter: Letter) -> Bool {
    lines.contains { line in
      let box = letter.box
      return letter.turns.isMultiple(of: 2)
        ? line.height == 0 && line.left < box.midX && box.midX < line.right && abs(line.top - box.midY) < box.height / 3
        : line.width == 0 && line.top < box.midY && box.midY < line.bottom && abs(line.left - box.midX) < box.width / 3
    }
  }

  private static func first(in rules: [Box], below y: Float) -> Int {
    var range = rules.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = rules[middle].top > y ? range.lowerBound..<middle : middle + 1..<range.upperBound
    }
    return range.lowerBound
  }
}
