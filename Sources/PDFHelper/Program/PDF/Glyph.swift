import CPoppler
import PDFWire

/// A character as it is drawn.
struct Glyph {
  let characters: String
  /// Where it starts and ends on its baseline.
  let start: SIMD2<Float>
  let end: SIMD2<Float>
  /// The baseline's direction, clockwise in radians.
  let angle: Float
  let size: Float
  /// From the baseline to the top of a small letter.
  let core: Box
  /// Nil for a pattern or an outline.
  let colour: Colour?
  let opacity: Float
  let isClipped: Bool
  let hasCharacterMap: Bool
  /// How many of the page's paints lie under it.
  let paintsBefore: Int

  init(_ glyph: FolioGlyph, paintsBefore: Int) {
    var characters = ""
    for index in 0..<Int(glyph.count) {
      characters.unicodeScalars.append(UnicodeScalar(glyph.characters[index]) ?? "\u{FFFD}")
    }
    self.characters = characters
    self.paintsBefore = paintsBefore
    start = SIMD2(Float(glyph.x), Float(glyph.y))
    end = start + SIMD2(Float(glyph.dx), Float(glyph.dy))
    (angle, size) = (Float(glyph.angle), Float(glyph.size))
    let top = end + (angle == 0 ? SIMD2(0, -1) : SIMD2(sinf(angle), -cosf(angle))) * size / 2
    core = Box(x: start.x, y: start.y).union(Box(x: top.x, y: top.y))
    // The modes are: fill, outline, both, neither; and then the same again, as a clip for what is drawn next.
    colour = glyph.mode == 0 && glyph.ink.isPlain ? Colour(glyph.ink.colour) : nil
    opacity = glyph.mode == 3 ? 0 : glyph.mode == 0 ? Float(glyph.ink.opacity) : 1
    isClipped = !core.grown(by: size / 4).meets(Box(glyph.ink.clip))
    hasCharacterMap = glyph.hasCharacterMap
  }

  var isSpace: Bool { characters == " " }

  /// True when the file does not say which character this is.
  var isUnnamed: Bool {
    guard let code = characters.unicodeScalars.first?.value else { return true }
    return code < 9 || (0x0E..<0x20).contains(code) || code == 0xFFFD || (0xE000...0xF8FF).contains(code)
  }
}

struct Colour {
  static let white: Colour = Colour(channels: SIMD3(repeating: 255))

  let channels: SIMD3<Int32>

  var isPale: Bool { channels.wrappedSum() > 3 * 140 }

  /// True when no eye could tell the two apart.
  func matches(_ other: Colour) -> Bool {
    let difference = channels &- other.channels
    return difference.max() <= 6 && difference.min() >= -6
  }
}

extension Colour {
  init?(_ rgb: Int32) {
    guard rgb >= 0 else { return nil }
    self.init(channels: SIMD3(rgb >> 16, rgb >> 8 & 255, rgb & 255))
  }
}
