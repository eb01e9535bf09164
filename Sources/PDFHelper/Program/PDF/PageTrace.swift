import CPoppler
import PDFWire

/// What one run through a page's content draws.
final class PageTrace {
  private(set) var glyphs: [Glyph] = []
  private(set) var drawing: Drawing
  private(set) var widgets: [(id: UInt32, box: Box)] = []
  /// The characters of poppler's words, word by word.
  private(set) var letters: [Letter] = []

  private let leftOut: Set<Int>
  private var font: (name: UnsafePointer<CChar>?, face: Face) = (nil, Face(name: ""))

  /// `leftOut` counts the glyphs in the order of drawing.
  init(_ page: PDFPage, frame: Box, leavingOut leftOut: Set<Int> = []) {
    self.leftOut = leftOut
    drawing = Drawing(frame: frame)
    let tracer = FolioTracer(
      context: Unmanaged.passUnretained(self).toOpaque(),
      glyph: { context, glyph in glyph.flatMap { PageTrace.behind(context)?.add($0.pointee) } ?? true },
      subpath: { context, subpath in
        if let subpath { PageTrace.behind(context)?.drawing.add(subpath.pointee) }
      },
      picture: { PageTrace.behind($0)?.drawing.addPicture(Box($1), clip: Box($2)) },
      widget: { PageTrace.behind($0)?.widgets.append(($1, Box($2))) },
      letter: { context, letter in
        if let letter { PageTrace.behind(context)?.add(letter.pointee) }
      })
    folio_trace_page(page.handle, tracer)
  }

  private static func behind(_ context: UnsafeMutableRawPointer?) -> PageTrace? {
    context.map { Unmanaged<PageTrace>.fromOpaque($0).takeUnretainedValue() }
  }

  private func add(_ glyph: FolioGlyph) -> Bool {
    glyphs.append(Glyph(glyph, paintsBefore: drawing.paintCount))
    return leftOut.isEmpty || !leftOut.contains(glyphs.count - 1)
  }

  private func add(_ letter: FolioLetter) {
    if letter.font != font.name { font = (letter.font, Face(name: String(cString: letter.font))) }
    letters.append(
      Letter(
        scalar: UnicodeScalar(letter.character) ?? "\u{FFFD}", box: Box(letter.box), size: Float(letter.size),
        turns: UInt8(letter.turns & 3), face: font.face, endsRun: letter.endsRun, endsWord: letter.endsWord))
  }
}
