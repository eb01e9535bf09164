import CPoppler
import PDFWire

/// An open PDF or picture file. Pages are counted from 1.
protocol Document {
  func summary() -> PDFSummary
  func words(onPage number: Int) -> PageWords?
  func sheet(_ number: Int) -> Sheet?
}

enum OpeningFailure: Error {
  case locked
  case damaged
}

/// A page that can be drawn.
struct Sheet {
  /// In points.
  let width: Double
  let height: Double
  /// Pixels a point at which its words are best recognised.
  let scanScale: () -> Double
  /// Draws from the canvas's origin, at so many pixels a point.
  let draw: (_ canvas: OpaquePointer?, _ scale: Double) -> Void

  /// Draws on white, and lends the result.
  func withCanvas<Value>(
    _ size: (width: Int, height: Int, scale: Double), _ body: (_ surface: OpaquePointer?, OpaquePointer?) -> Value?
  ) -> Value? {
    let surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(size.width), Int32(size.height))
    defer { cairo_surface_destroy(surface) }
    guard cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS else { return nil }
    let canvas = cairo_create(surface)
    defer { cairo_destroy(canvas) }
    cairo_set_source_rgb(canvas, 1, 1, 1)
    cairo_paint(canvas)
    cairo_save(canvas)
    draw(canvas, size.scale)
    cairo_restore(canvas)
    cairo_surface_flush(surface)
    return body(surface, canvas)
  }
}
