import CPoppler
import PDFWire

extension PageWords {
  init(_ page: PDFPage) {
    let frame = Box(left: 0, top: 0, right: Float(page.width), bottom: Float(page.height))
    let trace = PageTrace(page, frame: frame)
    let asides = Asides(trace.glyphs)
    let leftOut = asides.glyphs.union(trace.drawing.hidden(among: trace.glyphs))
    // Whether a glyph shows is known only when all is drawn, and by then poppler has made a word of it.
    let shown = leftOut.isEmpty ? trace : PageTrace(page, frame: frame, leavingOut: leftOut)
    let glyphs =
      leftOut.isEmpty ? trace.glyphs : trace.glyphs.indices.filter { !leftOut.contains($0) }.map { trace.glyphs[$0] }
    let strikes = Strikes(among: trace.drawing.rules, through: glyphs)
    let words = WordGatherer.words(of: shown.letters, strikes: strikes)
    let fields = trace.widgets.compactMap { FormField.word(id: $0.id, in: $0.box, of: page.document) }
    self.init(
      width: frame.width, height: frame.height, label: String(taking: poppler_page_get_label(page.handle)),
      origin: Self.isGarbled(glyphs) ? .garbled : Self.isScan(words, on: trace.drawing) ? .scan : .text,
      words: words + fields + asides.words(of: trace.glyphs, hidden: trace.drawing.hidden))
    rules = trace.drawing.rules.filter { !strikes.lines.contains($0) }
    shades = trace.drawing.shades
    pictures = UInt32(clamping: trace.drawing.figures(without: words))
    unnamedCharacters = UInt32(clamping: glyphs.count { $0.characters.isEmpty })
  }

  /// A scanner, a court or an archive may stamp words on its picture, and does so in the margins.
  private static func isScan(_ words: [PlacedWord], on drawing: Drawing) -> Bool {
    let (frame, pictured) = (drawing.frame, drawing.pictures.reduce(0) { $0 + $1.area })
    if words.isEmpty { return pictured > 0 || drawing.hasOutlinedText }
    guard pictured > frame.area * 0.5 || drawing.hasOutlinedText else { return false }
    let body = frame.grown(by: -min(frame.width, frame.height) * 0.12)
    return words.count { body.contains(centreOf: $0.box) } < (drawing.hasOutlinedText ? 1 : 4)
  }

  /// A font with no map gives its glyphs' numbers for characters, and then the space is one of the control codes.
  private static func isGarbled(_ glyphs: [Glyph]) -> Bool {
    guard glyphs.count >= 30 else { return false }
    let unmapped = glyphs.count { !$0.hasCharacterMap && $0.isUnnamed }
    return unmapped * 12 > glyphs.count || glyphs.count(where: \.isUnnamed) * 5 > glyphs.count * 2
  }
}
