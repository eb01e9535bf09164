import Glibc
import PDFWire

/// Watermarks and slanted labels, whose letters would otherwise land among the words that they cross.
struct Asides {
  /// The words over a crooked scan slant less than this, in radians.
  private static let leastSlant: Float = 0.17
  private static let smallestWatermark: Float = 24
  private static let mostWatermarks: Int = 200

  private var runs: [Range<Int>] = []

  init(_ glyphs: [Glyph]) {
    var (start, tried) = (0, 0)
    while let first = glyphs[start...].firstIndex(where: { Self.isSlanted($0) || Self.isFaintAndLarge($0) }) {
      start = (first + 1..<glyphs.count).first { !Self.follows(glyphs[$0 - 1], glyphs[$0]) } ?? glyphs.count
      if !Self.isSlanted(glyphs[first]) {
        tried += 1
        let box = Self.bounds(of: glyphs[first..<start])
        guard tried <= Self.mostWatermarks,
          glyphs.count(where: { $0.size < glyphs[first].size / 2 && box.contains(centreOf: $0.core) }) >= 5
        else { continue }
      }
      runs.append(first..<start)
    }
  }

  var glyphs: Set<Int> { Set(runs.joined()) }

  func words(of glyphs: [Glyph], hidden isHidden: (Glyph) -> Bool) -> [PlacedWord] {
    runs.filter { !glyphs[$0].allSatisfy(isHidden) }.map { run in
      var text = glyphs[run.lowerBound].characters
      for index in run.dropFirst() {
        if Self.gap(glyphs[index - 1], glyphs[index]) > 0.18 { text += " " }
        text += glyphs[index].characters
      }
      return PlacedWord(
        text: text, box: Self.bounds(of: glyphs[run]), size: glyphs[run.lowerBound].size, traits: .aside)
    }
  }

  private static func isSlanted(_ glyph: Glyph) -> Bool {
    glyph.angle != 0 && abs(glyph.angle.remainder(dividingBy: .pi / 2)) > leastSlant
  }

  private static func isFaintAndLarge(_ glyph: Glyph) -> Bool {
    glyph.size >= smallestWatermark && glyph.opacity > 0 && (glyph.opacity < 1 || glyph.colour?.isPale != false)
  }

  private static func follows(_ first: Glyph, _ second: Glyph) -> Bool {
    abs(first.size - second.size) < first.size / 10 && abs(first.angle - second.angle) < 0.3 && gap(first, second) < 1.5
  }

  /// In ems.
  private static func gap(_ first: Glyph, _ second: Glyph) -> Float {
    hypotf(second.start.x - first.end.x, second.start.y - first.end.y) / first.size
  }

  private static func bounds(of run: ArraySlice<Glyph>) -> Box {
    run.reduce(run[run.startIndex].core) { $0.union($1.core) }
  }
}
