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

    init(_ reading: Reading, password: String?, isPicture: Bool) throws {
      let data = try Self.data(of: reading)
      guard let document = isPicture ? Self.document(ofPictures: data) : PDFDocument(data: data) else {
        throw isPicture ? FolioError.damagedPicture : FolioError.damagedPDF
      }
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

    func recognizer() -> any PageRecognizer { VisionRecognizer(self, stop: reading.stop) }

    func render(_ command: RenderCommand) throws -> [UInt8] {
      let png = NSMutableData()
      guard let picture = image(command)?.image,
        let file = CGImageDestinationCreateWithData(png as CFMutableData, "public.png" as CFString, 1, nil)
      else { throw FolioError.damagedPDF }
      CGImageDestinationAddImage(file, picture, nil)
      guard CGImageDestinationFinalize(file) else { throw FolioError.damagedPDF }
      return [UInt8](png as Data)
    }

    /// `size` is the page's, in points.
    func image(_ command: RenderCommand) -> (image: CGImage, size: CGSize)? {
      guard let page = document.page(at: command.page - 1) else { return nil }
      let size = Self.size(of: page)
      guard let image = command.image(width: Double(size.width), height: Double(size.height)),
        let canvas = CGContext(
          data: nil, width: image.width, height: image.height, bitsPerComponent: 8, bytesPerRow: 0,
          space: CGColorSpaceCreateDeviceRGB(), bitmapInfo: CGImageAlphaInfo.noneSkipLast.rawValue)
      else { return nil }
      canvas.scaleBy(x: CGFloat(image.scale), y: CGFloat(image.scale))
      canvas.setFillColor(gray: 1, alpha: 1)
      canvas.fill(CGRect(origin: .zero, size: size))
      canvas.saveGState()
      page.draw(with: .cropBox, to: canvas)
      canvas.restoreGState()
      canvas.setBlendMode(.multiply)
      canvas.setFillColor(red: 1, green: 0.92, blue: 0.35, alpha: 1)
      canvas.translateBy(x: size.width / 2, y: size.height / 2)
      canvas.scaleBy(x: 1, y: -1)
      canvas.rotate(by: CGFloat(command.angle))
      for box in command.highlights {
        canvas.addRect(
          CGRect(x: CGFloat(box.left), y: CGFloat(box.top), width: CGFloat(box.width), height: CGFloat(box.height)))
      }
      canvas.fillPath()
      return canvas.makeImage().map { ($0, size) }
    }

    /// Each picture on a page as wide as A4, the right way up.
    private static func document(ofPictures data: Data) -> PDFDocument? {
      let pdf = NSMutableData()
      guard let pictures = CGImageSourceCreateWithData(data as CFData, nil),
        let consumer = CGDataConsumer(data: pdf as CFMutableData),
        let canvas = CGContext(consumer: consumer, mediaBox: nil, nil)
      else { return nil }
      let options: [CFString: Any] = [
        kCGImageSourceCreateThumbnailFromImageAlways: true, kCGImageSourceCreateThumbnailWithTransform: true,
        kCGImageSourceThumbnailMaxPixelSize: 4200,
      ]
      for index in 0..<CGImageSourceGetCount(pictures) {
        guard let picture = CGImageSourceCreateThumbnailAtIndex(pictures, index, options as CFDictionary) else {
          return nil
        }
        var frame = CGRect(x: 0, y: 0, width: 595, height: 595 * CGFloat(picture.height) / CGFloat(picture.width))
        canvas.beginPage(mediaBox: &frame)
        canvas.draw(picture, in: frame)
        canvas.endPage()
      }
      canvas.closePDF()
      return PDFDocument(data: pdf as Data)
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
          traits: PlacedWord.Traits(traits.contains(.traitBold) ? [.bold] : []).union(
            traits.contains(.traitMonoSpace) ? .monospaced : []),
          turns: turns, symbolFont: font.flatMap { SymbolFont(named: $0.fontName) == nil ? nil : $0.fontName } ?? "")
      }
      let fields = page.annotations.filter(\.shouldDisplay).compactMap { widget -> PlacedWord? in
        let rect = widget.bounds.applying(transform)
        guard widget.type == "Widget", let text = value(of: widget),
          abs(rect.minX) + abs(rect.minY) + rect.width + rect.height < 1e6
        else { return nil }
        let box = Box(
          left: Float(rect.minX), top: Float(size.height - rect.maxY), right: Float(rect.maxX),
          bottom: Float(size.height - rect.minY))
        return PlacedWord(text: text, box: box, size: min(box.height, 10), traits: .field)
      }
      var read = PageWords(
        width: Float(size.width), height: Float(size.height), label: page.label ?? "",
        origin: words.isEmpty && hasInk(page) ? .scan : .text, words: words + fields)
      read.rules = RuleScanner.rules(of: page, height: size.height)
      read.markStruckWords()
      return read
    }

    private static func value(of widget: PDFAnnotation) -> String? {
      guard widget.widgetFieldType == .button else { return widget.isPasswordField ? nil : widget.widgetStringValue }
      return widget.widgetControlType == .pushButtonControl ? nil : widget.buttonWidgetState == .onState ? "[x]" : "[ ]"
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
