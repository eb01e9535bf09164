#if canImport(PDFKit)
  import FolioValues
  import CoreText
  import ImageIO
  import PDFKit
  import PDFWire

  /// Reads a PDF with Apple's PDFKit, in this process.
  struct PDFKitParser: PDFParser {
    let summary: PDFSummary
    private let document: PDFDocument
    private let reading: Reading

    init(_ reading: Reading, password: String?) throws {
      guard let document = PDFDocument(data: try Self.data(of: reading)) else { throw FolioError.damagedPDF }
      guard !document.isLocked || document.unlock(withPassword: password ?? "") else {
        throw FolioError.lockedPDF(triedPassword: password != nil)
      }
      var bookmarks: [Bookmark] = []
      if let root = document.outlineRoot { Self.collect(root, level: 1, in: document, into: &bookmarks) }
      self.document = document
      self.reading = reading
      summary = PDFSummary(
        pageCount: document.pageCount,
        title: document.documentAttributes?[PDFDocumentAttribute.titleAttribute] as? String ?? "",
        author: document.documentAttributes?[PDFDocumentAttribute.authorAttribute] as? String ?? "",
        bookmarks: bookmarks)
    }

    func readPages(_ numbers: ClosedRange<Int>, _ each: (PageWords) throws -> Void) throws {
      for number in numbers {
        try reading.stop.check()
        try each(autoreleasepool { document.page(at: number - 1).map(Self.words) ?? .unreadable })
      }
    }

    func render(_ command: RenderCommand) throws -> [UInt8] {
      guard let page = document.page(at: command.page - 1) else { throw FolioError.damagedPDF }
      let size = Self.size(of: page)
      guard let image = command.image(width: Double(size.width), height: Double(size.height)),
        let canvas = CGContext(
          data: nil, width: image.width, height: image.height, bitsPerComponent: 8, bytesPerRow: 0,
          space: CGColorSpaceCreateDeviceRGB(), bitmapInfo: CGImageAlphaInfo.noneSkipLast.rawValue)
      else { throw FolioError.damagedPDF }
      canvas.scaleBy(x: CGFloat(image.scale), y: CGFloat(image.scale))
      canvas.setFillColor(gray: 1, alpha: 1)
      canvas.fill(CGRect(origin: .zero, size: size))
      canvas.saveGState()
      page.draw(with: .cropBox, to: canvas)
      canvas.restoreGState()
      canvas.setBlendMode(.multiply)
      canvas.setFillColor(red: 1, green: 0.92, blue: 0.35, alpha: 1)
      for box in command.highlights {
        canvas.addRect(
          CGRect(
            x: CGFloat(box.left), y: size.height - CGFloat(box.bottom), width: CGFloat(box.width),
            height: CGFloat(box.height)))
      }
      canvas.fillPath()

      let png = NSMutableData()
      guard let picture = canvas.makeImage(),
        let file = CGImageDestinationCreateWithData(png as CFMutableData, "public.png" as CFString, 1, nil)
      else { throw FolioError.damagedPDF }
      CGImageDestinationAddImage(file, picture, nil)
      guard CGImageDestinationFinalize(file) else { throw FolioError.damagedPDF }
      return [UInt8](png as Data)
    }

    private static func data(of reading: Reading) throws -> Data {
      try WholeFile(reading.source, stop: reading.stop).data
    }

    /// PDFKit does not list a page's pictures, so the page is drawn small: anything but white paper counts.
    private static func hasInk(_ page: PDFPage) -> Bool {
      let (side, size) = (64, Self.size(of: page))
      guard size.width > 0, size.height > 0 else { return false }
      var pixels = [UInt8](repeating: .max, count: side * side)
      pixels.withUnsafeMutableBytes { buffer in
        guard
          let canvas = CGContext(
            data: buffer.baseAddress, width: side, height: side, bitsPerComponent: 8, bytesPerRow: side,
            space: CGColorSpaceCreateDeviceGray(), bitmapInfo: CGImageAlphaInfo.none.rawValue)
        else { return }
        canvas.scaleBy(x: CGFloat(side) / size.width, y: CGFloat(side) / size.height)
        page.draw(with: .cropBox, to: canvas)
      }
      return pixels.contains { $0 < 250 }
    }

    private static func size(of page: PDFPage) -> CGSize {
      page.bounds(for: .cropBox).applying(page.transform(for: .cropBox)).size
    }

    private static func words(on page: PDFPage) -> PageWords {
      let (size, transform) = (size(of: page), page.transform(for: .cropBox))
      func box(of range: NSRange) -> Box? {
        guard let rect = page.selection(for: range)?.bounds(for: page).applying(transform),
          [rect.minX, rect.minY, rect.maxX, rect.maxY].allSatisfy({ abs($0) < 1e6 })
        else { return nil }
        return Box(
          left: Float(rect.minX), top: Float(size.height - rect.maxY), right: Float(rect.maxX),
          bottom: Float(size.height - rect.minY))
      }
      let styled = page.attributedString ?? NSAttributedString()
      let text = styled.string
      var turns: UInt8 = 0
      let words = text.split(whereSeparator: \.isWhitespace).compactMap { word -> PlacedWord? in
        let range = NSRange(word.startIndex..<word.endIndex, in: text)
        guard let whole = box(of: range) else { return nil }
        if range.length > 1, String(word).isRightToLeft != true,
          let first = box(of: NSRange(location: range.location, length: 1))
        {
          turns = first.turns(towards: whole)
        }
        let font = styled.attribute(.font, at: range.location, effectiveRange: nil) as? Font
        let traits = font.map { CTFontGetSymbolicTraits($0 as CTFont) } ?? []
        return PlacedWord(
          text: String(word), box: whole, size: (turns.isMultiple(of: 2) ? whole.height : whole.width) / 1.15,
          isBold: traits.contains(.traitBold), isMonospaced: traits.contains(.traitMonoSpace), turns: turns)
      }
      return PageWords(
        width: Float(size.width), height: Float(size.height), label: page.label ?? "",
        isScanned: words.isEmpty && hasInk(page),
        words: words)
    }

    private static func collect(
      _ parent: PDFOutline, level: Int, in document: PDFDocument, into bookmarks: inout [Bookmark]
    ) {
      for index in 0..<parent.numberOfChildren where bookmarks.count < Bookmark.most {
        guard let entry = parent.child(at: index) else { continue }
        let page = entry.destination?.page.map(document.index(for:)) ?? NSNotFound
        bookmarks.append(Bookmark(title: entry.label ?? "", level: level, page: page == NSNotFound ? 0 : page + 1))
        if level < Bookmark.deepest { collect(entry, level: level + 1, in: document, into: &bookmarks) }
      }
    }

    #if canImport(UIKit)
      private typealias Font = UIFont
    #else
      private typealias Font = NSFont
    #endif
  }
#endif
