import FolioText
import FolioValues
import PDFWire

/// Reads a PDF, or a picture file as a PDF of scans. Hyphens, headings and page labels depend on the whole document, so the pages' text is held until
/// the last has been laid out. The words' positions are held for only a few pages.
struct PDFReader {
  private let reading: Reading
  private let parser: any PDFParser
  private let isPicture: Bool

  init(_ reading: Reading, password: String?, isPicture: Bool) throws {
    self.reading = reading
    self.isPicture = isPicture
    #if canImport(PDFKit)
      parser = try PDFKitParser(reading, password: password, isPicture: isPicture)
    #else
      parser = try PopplerParser(reading, password: password, isPicture: isPicture)
    #endif
  }

  func read() throws -> DocumentDetails {
    let summary = parser.summary
    guard summary.pageCount > 0 else { throw FolioError.damaged("The PDF has no pages.") }
    try reading.limits.check(pages: summary.pageCount)
    var draft = try layOut()
    // Parsers salvage what they can of half a download, and the missing pages then look blank.
    if !isPicture, draft.pages.count(where: \.isEmpty) > draft.report.scannedPages, try !hasItsEnd() {
      throw FolioError.damagedPDF
    }
    guard draft.length > 0, draft.report.scannedPages < summary.pageCount else {
      throw draft.report.refusal(isPicture: isPicture)
    }

    let labels = PageLabels.labels(declared: draft.declaredLabels, printed: draft.printedNumbers)
    let styles = HeadingStyles(pages: draft.pages)
    var outline = OutlineBuilder(summary)
    var composer = PageComposer(styles: styles, vocabulary: draft.vocabulary, pageCount: summary.pageCount)
    for index in draft.pages.indices {
      try reading.stop.check()
      var blocks = draft.pages[index]
      if index + 1 < draft.pages.count { PageComposer.mendWord(endingIn: &blocks, with: &draft.pages[index + 1]) }
      let (text, placed) = composer.compose(blocks, page: index + 1)
      outline.addPage(index + 1, blocks: placed.map(\.block), offsets: placed.map(\.offset), styles: styles)
      let page = Page(number: index + 1, label: labels[index], isApproximate: false, text: text.text)
      try reading.emit(PageContent(page, blocks: text.blocks, isRecognized: draft.recognized.contains(index + 1)))
    }
    var details = DocumentDetails(
      format: isPicture ? "image" : "pdf", title: summary.title.asTitle, author: summary.author.asTitle,
      outline: outline.headings,
      pageCount: summary.pageCount, scannedPages: draft.report.scannedPages)
    details.omissions = draft.report.omissions
    details.omissions.note(.attachment, count: Int(summary.attachments), page: 1)
    return details
  }

  func render(_ number: Int, highlighting stretches: [String], scale: Double) throws -> [UInt8] {
    guard number >= 1, number <= parser.summary.pageCount else {
      throw FolioError(
        .notFound, "The document has no page @\(number).", next: "Choose one from @1 to @\(parser.summary.pageCount).")
    }
    guard scale > 0 else { throw FolioError(.usage, "An image's scale must be above 0.", next: "Try 2.") }
    var (boxes, angle): ([Box], Float) = ([], 0)
    if !stretches.isEmpty {
      try readPages(number...number) { page in
        boxes = stretches.flatMap(Highlights(page).boxes).map { $0.moved(x: -page.width / 2, y: -page.height / 2) }
        angle = page.angle
      }
    }
    return try parser.render(RenderCommand(page: number, scale: scale, highlights: boxes, angle: angle))
  }

  private func readPages(_ numbers: ClosedRange<Int>, _ each: (PageWords) throws -> Void) throws {
    var queue = RecognitionQueue(from: numbers.lowerBound, recognizer: parser.recognizer(), kept: reading.recognized)
    try parser.readPages(numbers) { try queue.add($0, each) }
    try queue.finish(each)
  }

  private func hasItsEnd() throws -> Bool {
    let tail = try reading.source.bytes(from: max(reading.source.count - 4096, 0), upTo: 4096)
    return tail.firstRange(of: "%%EOF".utf8) != nil || tail.firstRange(of: "startxref".utf8) != nil
  }

  private func layOut() throws -> Draft {
    var draft = Draft()
    var heads = RunningHeads(title: parser.summary.title.cleaned)
    try readPages(1...parser.summary.pageCount) { page in
      draft.declaredLabels.append(String(page.label.cleaned.unicodeScalars.prefix(32)))
      draft.report.add(page, number: draft.declaredLabels.count)
      if page.origin == .recognized { draft.recognized.insert(draft.declaredLabels.count) }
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
    var recognized: Set<Int> = []
    var report: UnreadParts = UnreadParts()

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
