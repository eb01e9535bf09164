import CPoppler
import PDFWire

/// All that a page draws but its text: the rules, and the paint that text may stand on or be hidden by.
struct Drawing {
  private struct Paint {
    let box: Box
    /// Set only for a rectangle that covers what is under it.
    let colour: Colour?
  }

  /// A filled rectangle up to this thick, in points, is a line.
  private static let thickestRule: Float = 3
  /// A map or a plot can have any number of paths. Past these, a page has no tables worth finding.
  private static let mostRules: Int = 10_000
  private static let mostPaints: Int = 20_000
  private static let bandCount: Int = 64

  let frame: Box
  private(set) var rules: [Box] = []
  private(set) var shades: [Box] = []
  private(set) var pictures: [Box] = []
  private var paints: [Paint] = []
  /// The paints that reach into each level strip of the page, in the order of drawing.
  private var bands: [[Int]] = Array(repeating: [], count: bandCount)
  private var letterShapes: Int = 0

  init(frame: Box) { self.frame = frame }

  var paintCount: Int { paints.count }

  /// True when it has enough small curved shapes to be text that was turned into outlines.
  var hasOutlinedText: Bool { letterShapes >= 40 }

  mutating func add(_ subpath: FolioSubpath) {
    let points = UnsafeBufferPointer(start: subpath.points, count: Int(subpath.count))
    guard let first = points.first, subpath.ink.opacity > 0 else { return }
    let clip = Box(subpath.ink.clip)
    let bounds = points.reduce(Box(first)) { $0.union(Box($1)) }
    let sides = zip(points, points.dropFirst()).lazy.filter { !$0.isControl && !$1.isControl }.map {
      Box($0).union(Box($1))
    }
    .filter { min($0.width, $0.height) < 0.5 }
    if subpath.lineWidth >= 0 {
      for side in sides { addRule(side.intersection(clip.grown(by: 1))) }
      let width = Float(subpath.lineWidth)
      if width > Self.thickestRule { addPaint(bounds.grown(by: width / 2).intersection(clip), colour: nil) }
      return
    }
    let box = bounds.intersection(clip)
    let isRectangle = (4...6).contains(points.count) && Array(sides).count == points.count - 1
    if !isRectangle, points.count > 8, max(box.width, box.height) < 24 { letterShapes += 1 }
    guard min(bounds.width, bounds.height) > Self.thickestRule || !(isRectangle || points.count <= 6) else {
      return addRule(box)
    }
    let colour = isRectangle ? Colour(subpath.ink.colour) : nil
    if colour?.matches(Colour.white) == false, box.area > 0, shades.count < Self.mostRules { shades.append(box) }
    addPaint(box, colour: subpath.isWholePath && subpath.ink.isPlain && subpath.ink.opacity == 1 ? colour : nil)
  }

  /// An image is drawn in a unit square that is stretched to its place. Under a pattern or a shading, it is not.
  mutating func addPicture(_ unit: Box, clip: Box) {
    let box = unit.intersection(clip)
    addPaint(unit.area > 100 ? box : clip, colour: nil)
    if min(unit.width, unit.height) < 1.5, max(unit.width, unit.height) > 12 { addRule(box) }
    if max(unit.width, unit.height) > 3, box.area > 0, pictures.last != box, pictures.count < Self.mostPaints {
      pictures.append(box)
    }
  }

  /// How many pictures are more than an icon, and not a background of the words.
  func figures(without words: [PlacedWord]) -> Int {
    pictures.lazy.filter { $0.area > frame.area / 50 }.prefix(50).count { picture in
      words.count { picture.contains(centreOf: $0.box) } < 10
    }
  }

  /// The glyphs that a reader of the page cannot see. In doubt, a glyph is seen.
  func hidden(among glyphs: [Glyph]) -> [Int] { glyphs.indices.filter { !glyphs[$0].isSpace && hidden(glyphs[$0]) } }

  func hidden(_ glyph: Glyph) -> Bool {
    if glyph.isClipped || (glyph.size < 1 && glyph.core.width < 1 && glyph.core.height < 1) { return true }
    guard paints.count < Self.mostPaints else { return false }
    let band = bands[band(at: glyph.core.midY)]
    if glyph.opacity == 0 {
      // Recognition programs lay their words unseen over or under the picture.
      return !band.contains { paints[$0].colour == nil && paints[$0].box.meets(glyph.core.grown(by: glyph.size)) }
    }
    var ground: Colour? = .white
    for index in band where paints[index].box.meets(glyph.core) {
      let paint = paints[index]
      let isWhole = paint.box.grown(by: 0.1).intersection(glyph.core) == glyph.core
      if index < glyph.paintsBefore {
        ground = isWhole ? paint.colour : nil
      } else if isWhole && paint.colour != nil {
        return true
      }
    }
    guard let ground, let colour = glyph.colour else { return false }
    return colour.matches(ground)
  }

  private func band(at y: Float) -> Int {
    let place = y / frame.height * Float(Self.bandCount)
    return place > 0 ? Int(min(place, Float(Self.bandCount - 1))) : 0
  }

  private mutating func addPaint(_ box: Box, colour: Colour?) {
    guard box.area > 0, paints.count < Self.mostPaints else { return }
    for band in band(at: box.top)...band(at: box.bottom) { bands[band].append(paints.count) }
    paints.append(Paint(box: box, colour: colour))
  }

  private mutating func addRule(_ box: Box) {
    guard box.width >= 0, box.height >= 0, max(box.width, box.height) > 2, rules.count < Self.mostRules else { return }
    rules.append(box.centreLine)
  }
}
