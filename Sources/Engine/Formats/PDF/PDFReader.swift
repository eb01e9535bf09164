import FolioText
import FolioValues
import PDFWire

/// Reads a PDF. Hyphens, headings and page labels depend on the whole document, so the pages' text is held until
/// the last has been laid out. The words' positions are held for only a few pages.
struct PDFReader {
  private let reading: Reading
  private let parser: any PDFParser

  init(_ reading: Reading, password: String?) throws {
    self.reading = reading
    #if canImport(PDFKit)
      parser = try PDFKitParser(reading, password: password)
    #else
      parser = try PopplerParser(reading, password: password)
    #endif
  }

  func read() throws -> DocumentDetails {
    let summary = parser.summary
    guard summary.pageCount > 0 else { throw FolioError.damaged("The PDF has no pages.") }
    try reading.limits.check(pages: summary.pageCount)
    let draft = try layOut()
    // Parsers salvage what they can of half a download, and the missing pages then look blank.
    if draft.pages.count(where: \.isEmpty) > draft.scannedPages, try !hasItsEnd() { throw FolioError.damagedPDF }
    guard draft.length > 0, draft.scannedPages < summary.pageCount else {
      if draft.brokenPages > 0 { throw FolioError.damaged("The PDF's pages are damaged or missing.") }
      throw draft.scannedPages > 0 ? FolioError.onlyScans : FolioError.emptyDocument
    }

    let labels = PageLabels.labels(declared: draft.declaredLabels, printed: draft.printedNumbers)
    let styles = HeadingStyles(pages: draft.pages)
    var outline = OutlineBuilder(summary)
    for (index, var blocks) in draft.pages.enumerated() {
      try reading.stop.check()
      var (text, offsets, followsHeading) = ("", [Int](), false)
      for place in blocks.indices {
        blocks[place].text = draft.vocabulary.mend(blocks[place].text)
        let isHeading = styles.isHeading(blocks[place])
        if place > 0 { text += blocks[place].isTight && !isHeading && !followsHeading ? "\n" : "\n\n" }
        offsets.append(text.utf8.count)
        text += blocks[place].text
        followsHeading = isHeading
      }
      outline.addPage(index + 1, blocks: blocks, offsets: offsets, styles: styles)
      try reading.emit(PageContent(Page(number: index + 1, label: labels[index], isApproximate: false, text: text)))
    }
    return DocumentDetails(
      format: "pdf", title: summary.title.asTitle, author: summary.author.asTitle, outline: outline.headings,
      pageCount: summary.pageCount, scannedPages: draft.scannedPages)
  }

  func render(_ number: Int, highlighting stretches: [String], scale: Double) throws -> [UInt8] {
    guard number >= 1, number <= parser.summary.pageCount else {
      throw FolioError(
        .notFound, "The PDF has no page @\(number).", next: "Choose one from @1 to @\(parser.summary.pageCount).")
    }
    guard scale > 0 else { throw FolioError(.usage, "An image's scale must be above 0.", next: "Try 2.") }
    var boxes: [Box] = []
    if !stretches.isEmpty {
      try parser.readPages(number...number) { boxes = stretches.flatMap(Highlights($0).boxes) }
    }
    return try parser.render(RenderCommand(page: number, scale: scale, highlights: boxes))
  }

  private func hasItsEnd() throws -> Bool {
    let tail = try reading.source.bytes(from: max(reading.source.count - 4096, 0), upTo: 4096)
    return tail.firstRange(of: "%%EOF".utf8) != nil || tail.firstRange(of: "startxref".utf8) != nil
  }

  private func layOut() throws -> Draft {
    var draft = Draft()
    var heads = RunningHeads(title: parser.summary.title.cleaned)
    try parser.readPages(1...parser.summary.pageCount) { page in
      draft.declaredLabels.append(String(page.label.cleaned.unicodeScalars.prefix(32)))
      if page.isScanned { draft.scannedPages += 1 }
      if page.width == 0 { draft.brokenPages += 1 }
      if let cleared = heads.add(PageLayout(page)) { draft.add(cleared) }
      try reading.limits.check(unpacked: draft.length)
      reading.progress(draft.declaredLabels.count, parser.summary.pageCount)
    }
    for cleared in heads.finish() { draft.add(cleared) }
    return draft
  }

  private struct Draft {
    var pages: [[TextBlock]] = []
    var declaredLabels: [String] = []
    var printedNumbers: [PageEdges.Printed?] = []
    var vocabulary: Vocabulary = Vocabulary()
    var length: Int = 0
    var scannedPages: Int = 0
    var brokenPages: Int = 0

    mutating func add(_ page: RunningHeads.Cleared) {
      var blocks = page.layout.blocks()
      for index in blocks.indices {
        blocks[index].sources = []
        vocabulary.learn(blocks[index].text)
        length += blocks[index].text.utf8.count
      }
      pages.append(blocks)
      printedNumbers.append(page.printed)
    }
  }
}
