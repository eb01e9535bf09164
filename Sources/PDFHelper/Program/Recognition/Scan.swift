import CTesseract

// Leptonica has a Box too.
import struct PDFWire.Box

/// A page's picture, straightened for recognition.
struct Scan {
  /// More pixels than an A4 page has at 400 dots an inch cost time and show no more.
  private static let mostPixels: Double = 16e6
  /// Leptonica's measures of skew and of which way up mean little below these.
  private static let leastSkewConfidence: Float = 2.5
  private static let leastTurnConfidence: Float = 5

  /// Greys below this are ink.
  private static let threshold: Int32 = 150

  let grey: Bitmap
  /// Black and white, with shadows taken out.
  let ink: Bitmap
  /// Pixels a point.
  let scale: Float
  /// How far it was turned clockwise, in radians.
  let angle: Float

  static func straightening(_ sheet: Sheet) -> Scan? {
    guard sheet.width >= 1, sheet.height >= 1, sheet.width * sheet.height < 1e12 else { return nil }
    let scale = min(
      sheet.scanScale(), (mostPixels / (sheet.width * sheet.height)).squareRoot(),
      30_000 / max(sheet.width, sheet.height))
    guard let grey = Bitmap.grey(of: sheet, scale: scale),
      let ink = (grey.map { $0.pixBackgroundNormSimple($1, nil, nil) } ?? grey).map({
        $0.pixThresholdToBinary($1, threshold)
      })
    else { return nil }
    let level = Scan(grey: grey, ink: ink, scale: Float(scale), angle: 0).levelled()
    return level.turned(level.likelyTurns)
  }

  /// Turned clockwise by quarters.
  func turned(_ quarters: Int) -> Scan? {
    guard let grey = grey.turned(quarters), let ink = ink.turned(quarters) else { return nil }
    return Scan(grey: grey, ink: ink, scale: scale, angle: angle + Float(quarters) * .pi / 2)
  }

  /// True when the light fell unevenly, so that no one grey parts ink from paper.
  var isShadowed: Bool {
    (grey.map { $0.pixThresholdToBinary($1, Self.threshold + 20) }?.blackPixels ?? 0) > ink.blackPixels * 2
  }

  /// The lines of its tables, in points.
  var rules: [Box] {
    let (long, thick) = (Int32(max(scale * 16, 8)), scale * 4)
    func lines(across: Int32, down: Int32) -> [Box] {
      // A line that is not quite level steps from one row of pixels to the next.
      let widened = ink.map { $0.pixDilateBrick(nil, $1, across == 1 ? 3 : 1, down == 1 ? 3 : 1) }
      return widened?.map { $0.pixOpenBrick(nil, $1, across, down) }?.patches ?? []
    }
    func isThin(_ box: Box) -> Bool { min(box.width, box.height) < thick + max(box.width, box.height) / 200 }
    let found = lines(across: long * 2, down: 1) + lines(across: 1, down: long)
    return found.filter(isThin).prefix(2000).map { inPoints($0.centreLine) }
  }

  func inPoints(_ box: Box) -> Box {
    Box(left: box.left / scale, top: box.top / scale, right: box.right / scale, bottom: box.bottom / scale)
  }

  private func levelled() -> Scan {
    // The page may lie on its side.
    let measured = [ink, ink.turned(1)].compactMap(\.self).map { image in
      var (degrees, confidence): (Float, Float) = (0, 0)
      _ = ink.library.pixFindSkewSweepAndSearch(image.handle, &degrees, &confidence, 8, 2, 20, 1, 0.02)
      return (angle: degrees * .pi / 180, confidence: confidence)
    }
    guard let skew = measured.max(by: { $0.confidence < $1.confidence }), skew.confidence > Self.leastSkewConfidence,
      abs(skew.angle) > 0.002
    else { return self }
    func rotated(_ image: Bitmap, _ method: Int32) -> Bitmap? {
      image.map {
        $0.pixRotate($1, skew.angle, method, Int32(L_BRING_IN_WHITE), Int32(image.width), Int32(image.height))
      }
    }
    guard let grey = rotated(grey, Int32(L_ROTATE_AREA_MAP)), let ink = rotated(ink, Int32(L_ROTATE_SHEAR)) else {
      return self
    }
    return Scan(grey: grey, ink: ink, scale: scale, angle: skew.angle)
  }

  /// A quick guess, from Latin letters having more strokes above the line than below it.
  private var likelyTurns: Int {
    var (up, left): (Float, Float) = (0, 0)
    _ = ink.library.pixOrientDetect(ink.handle, &up, &left, 0, 0)
    guard max(abs(up), abs(left)) > Self.leastTurnConfidence else { return 0 }
    return abs(up) >= abs(left) ? (up > 0 ? 0 : 2) : (left > 0 ? 1 : 3)
  }
}
