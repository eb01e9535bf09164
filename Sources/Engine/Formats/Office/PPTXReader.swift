import FolioText

/// Reads a PowerPoint presentation: a page for each slide, with its title, its shapes and the speaker's notes.
enum PPTXReader {
  /// Placeholders that repeat on every slide, and the slide's own picture on its page of notes.
  private static let furniture: Set<String?> = ["sldNum", "dt", "ftr", "hdr", "sldImg"]

  static func read(_ main: OfficePart, _ reading: Reading) throws -> DocumentDetails {
    let slides = try main.archive.xml(main.name)?.child("sldIdLst")?.children("sldId") ?? []
    try reading.limits.check(pages: slides.count)
    let pages = Paginator(reading, isEstimating: false)
    let writer = BlockWriter(pages: pages)
    for (index, entry) in slides.enumerated() {
      if index > 0 { try pages.turnPage() }
      if let name = main.name(withID: entry.prefixed("id")), let slide = try main.archive.xml(name) {
        let part = try OfficePart(name, in: main.archive)
        if ["0", "false"].contains(slide["show"]) { pages.note(.hiddenPart) } else { try read(slide, part, writer) }
      } else {
        pages.note(.page)
      }
      reading.progress(index + 1, slides.count)
    }
    return try main.details(of: pages, format: "pptx")
  }

  private static func read(_ slide: Element, _ part: OfficePart, _ writer: BlockWriter) throws {
    let drawing = Drawing(part: part, writer: writer)
    let shapes = Self.shapes(of: slide)
    let title = shapes.firstIndex(where: { ["title", "ctrTitle"].contains($0.placeholder?["type"]) })
    if let title {
      writer.write(try BlockWriter.text(of: writer.capture { try drawing.read(shapes[title]) }))
      try writer.endHeading(level: 1)
    }
    for (index, shape) in shapes.enumerated() where index != title {
      if let holder = shape.placeholder, (holder["type"] ?? "body") == "body", let text = shape.child("txBody") {
        try drawing.read(text: text, hasBullets: text.children("p").count > 1)
      } else {
        try drawing.read(shape)
      }
    }
    writer.pages.note(.comment, count: part.names(ofType: "comments").count)
    guard let notes = try part.names(ofType: "notesSlide").first.flatMap(part.archive.xml) else { return }
    try writer.addCallout {
      for shape in Self.shapes(of: notes) where !shape.text.cleaned.isEmpty {
        writer.write("Notes: " + (try BlockWriter.text(of: writer.capture { try drawing.read(shape) })))
        try writer.endBlock()
      }
    }
    try writer.endBlock()
  }

  private static func shapes(of slide: Element) -> [Element] {
    slide.descendant("spTree")?.elements.filter { !furniture.contains($0.placeholder?["type"]) } ?? []
  }
}

extension Element {
  fileprivate var placeholder: Element? { child("nvSpPr")?.descendant("ph") }
}
