import CPoppler
import CTesseract

// Leptonica has a Box too.
import struct PDFWire.Box

/// One of Leptonica's images.
final class Bitmap {
  /// Nil if Tesseract is not installed.
  static let library: FolioTesseract? = folio_load_tesseract()?.pointee

  let handle: FolioImage
  let library: FolioTesseract

  init?(_ make: (FolioTesseract) -> FolioImage?) {
    guard let library = Self.library, let handle = make(library) else { return nil }
    self.library = library
    self.handle = handle
  }

  /// A sheet in shades of grey.
  static func grey(of sheet: Sheet, scale: Double) -> Bitmap? {
    let (width, height) = (max(Int(sheet.width * scale + 0.5), 1), max(Int(sheet.height * scale + 0.5), 1))
    return sheet.withCanvas((width, height, scale)) { surface, _ in
      guard let grey = Bitmap({ $0.pixCreate(Int32(width), Int32(height), 8) }),
        let source = UnsafeRawPointer(cairo_image_surface_get_data(surface))?.assumingMemoryBound(to: UInt32.self)
      else { return nil }
      folio_copy_grey(
        source, grey.library.pixGetData(grey.handle), Int32(width), Int32(height), grey.library.pixGetWpl(grey.handle))
      return grey
    }
  }

  deinit {
    var handle: FolioImage? = handle
    library.pixDestroy(&handle)
  }

  var width: Int { Int(library.pixGetWidth(handle)) }
  var height: Int { Int(library.pixGetHeight(handle)) }

  func map(_ make: (FolioTesseract, FolioImage) -> FolioImage?) -> Bitmap? {
    withExtendedLifetime(self) { Bitmap { make($0, handle) } }
  }

  /// Turned clockwise by quarters.
  func turned(_ quarters: Int) -> Bitmap? { quarters == 0 ? self : map { $0.pixRotateOrth($1, Int32(quarters)) } }

  /// Draws at the canvas's origin.
  func paint(on canvas: OpaquePointer?, width: Int, height: Int) {
    let deep = map { $0.pixGetDepth($1) == 1 ? $0.pixConvertTo8($1, 0) : $0.pixConvertTo32($1) }
    guard
      let colour = deep?.map({ $0.pixScaleToSize($1, Int32(width), Int32(height)) })?.map({ $0.pixConvertTo32($1) }),
      let pixels = library.pixGetData(colour.handle)
    else { return }
    folio_drop_alpha(pixels, colour.width * colour.height)
    let surface = cairo_image_surface_create_for_data(
      UnsafeMutableRawPointer(pixels).assumingMemoryBound(to: UInt8.self), CAIRO_FORMAT_RGB24, Int32(colour.width),
      Int32(colour.height), Int32(colour.width * 4))
    cairo_set_source_surface(canvas, surface, 0, 0)
    cairo_paint(canvas)
    withExtendedLifetime(colour) { cairo_surface_finish(surface) }
    cairo_surface_destroy(surface)
  }

  var blackPixels: Int {
    var count: Int32 = 0
    _ = library.pixCountPixels(handle, &count, nil)
    return Int(count)
  }

  /// The bounds of each connected patch of black, in pixels.
  var patches: [Box] {
    var list = library.pixConnCompBB(handle, 8)
    defer { library.boxaDestroy(&list) }
    return (0..<(list == nil ? 0 : library.boxaGetCount(list))).map { index in
      var (x, y, width, height): (Int32, Int32, Int32, Int32) = (0, 0, 0, 0)
      _ = library.boxaGetBoxGeometry(list, index, &x, &y, &width, &height)
      return Box(left: Float(x), top: Float(y), right: Float(x + width), bottom: Float(y + height))
    }
  }
}
