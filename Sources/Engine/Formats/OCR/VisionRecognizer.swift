#if canImport(PDFKit)
  import FolioCore
  import PDFKit
  import PDFWire
  import Vision

  /// Recognises pages with Apple's Vision, which finds the language and the way up by itself.
  final class VisionRecognizer: PageRecognizer {
    private static let scale: Double = 300 / 72

    let capacity: Int = 1
    private let parser: PDFKitParser
    private let stop: StopSignal
    private var started: Int = 0

    init(_ parser: PDFKitParser, stop: StopSignal) {
      self.parser = parser
      self.stop = stop
    }

    func start(_ number: Int) { started = number }

    func next() throws -> (number: Int, page: PageWords) {
      try stop.check()
      return (started, autoreleasepool { recognize(started) } ?? .unreadable)
    }

    private func recognize(_ number: Int) -> PageWords? {
      guard let (image, size) = parser.image(RenderCommand(page: number, scale: Self.scale, highlights: [], angle: 0))
      else { return nil }
      let request = VNRecognizeTextRequest()
      request.recognitionLevel = .accurate
      request.automaticallyDetectsLanguage = true
      do { try VNImageRequestHandler(cgImage: image).perform([request]) } catch { return nil }
      func place(_ point: CGPoint) -> SIMD2<Float> {
        SIMD2(Float(point.x * size.width), Float((1 - point.y) * size.height))
      }
      let lines = (request.results ?? []).compactMap { $0.topCandidates(1).first }.filter { $0.confidence >= 0.3 }
      let words = lines.flatMap { line in
        let text = line.string
        return text.split(whereSeparator: \.isWhitespace).compactMap { word -> SlantedWord? in
          guard let corners = try? line.boundingBox(for: word.startIndex..<word.endIndex) else { return nil }
          return SlantedWord(
            text: String(word), topLeft: place(corners.topLeft), bottomLeft: place(corners.bottomLeft),
            bottomRight: place(corners.bottomRight))
        }
      }
      return PageWords(straightening: words, width: Float(size.width), height: Float(size.height))
    }
  }
#endif
