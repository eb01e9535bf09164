import CTesseract

// Leptonica has a Box too.
import struct PDFWire.Box

/// Tesseract, with one language loaded.
final class Tesseract {
  let language: Language
  private let library: FolioTesseract
  private let handle: OpaquePointer
  /// Dots an inch of the scan in hand.
  private var resolution: Int32 = 300
  private var lines: [Transcript.Line] = []

  init?(_ language: Language) {
    guard let library = Bitmap.library, let handle = library.TessBaseAPICreate() else { return nil }
    self.language = language
    self.library = library
    self.handle = handle
    guard library.TessBaseAPIInit3(handle, language.folder, language.models) == 0 else { return nil }
    _ = library.TessBaseAPISetVariable(handle, "min_characters_to_try", "10")
  }

  deinit { library.TessBaseAPIDelete(handle) }

  /// `part` is in pixels.
  func read(_ scan: Scan, part: Box? = nil) -> Transcript {
    show(scan, mode: tesseract.PSM_AUTO)
    defer { library.TessBaseAPIClear(handle) }
    if let part {
      library.TessBaseAPISetRectangle(handle, Int32(part.left), Int32(part.top), Int32(part.width), Int32(part.height))
    }
    lines = []
    if library.TessBaseAPIRecognize(handle, nil) == 0 {
      folio_each_word(handle, Unmanaged.passUnretained(self).toOpaque()) { engine, word in
        if let engine { Unmanaged<Tesseract>.fromOpaque(engine).takeUnretainedValue().add(word) }
      }
    }
    return Transcript(scan: scan, lines: lines.filter { !$0.words.isEmpty })
  }

  /// The clockwise quarter turns that set the page upright, and its script. This needs the language `osd`.
  func orientation(of scan: Scan) -> (turns: Int, script: String?)? {
    show(scan, mode: tesseract.PSM_OSD_ONLY)
    defer { library.TessBaseAPIClear(handle) }
    var (degrees, script): (Int32, UnsafePointer<CChar>?) = (0, nil)
    var (turnConfidence, scriptConfidence): (Float, Float) = (0, 0)
    guard library.TessBaseAPIDetectOrientationScript(handle, &degrees, &turnConfidence, &script, &scriptConfidence) != 0
    else { return nil }
    return ((4 - Int(degrees) / 90) & 3, scriptConfidence >= 1 ? script.map { String(cString: $0) } : nil)
  }

  private func show(_ scan: Scan, mode: tesseract.PageSegMode) {
    library.TessBaseAPISetPageSegMode(handle, mode)
    library.TessBaseAPISetImage2(handle, scan.grey.handle)
    resolution = Int32(max(scan.scale * 72, 100))
    library.TessBaseAPISetSourceResolution(handle, resolution)
    // Sauvola's local threshold is slower than Otsu's.
    _ = library.TessBaseAPISetVariable(handle, "thresholding_method", scan.isShadowed ? "2" : "0")
  }

  private func add(_ word: FolioWord) {
    if word.startsLine || lines.isEmpty {
      lines.append(Transcript.Line(baseline: Box(word.baseline), size: Float(word.points * resolution) / 72))
    }
    let text = String(cString: word.text)
    guard !text.allSatisfy(\.isWhitespace) else { return }
    lines[lines.count - 1].words.append(
      Transcript.Word(text: text, box: Box(word.box), confidence: word.confidence / 100, isKnown: isKnown(text)))
  }

  /// Whether the language's dictionary has the word. Nil for names, numbers and short words, which tell nothing.
  private func isKnown(_ word: String) -> Bool? {
    guard word.count >= 4, word.allSatisfy(\.isLowercase) else { return nil }
    return library.TessBaseAPIIsValidWord(handle, word) != 0
  }
}

extension Box {
  fileprivate init(_ span: FolioSpan) {
    self = Box(x: Float(span.x1), y: Float(span.y1)).union(Box(x: Float(span.x2), y: Float(span.y2)))
  }
}
