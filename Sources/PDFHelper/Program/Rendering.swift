import CPoppler
import PDFWire

/// Draws a page on white, with the boxes marked as by a highlighter pen.
func png(of sheet: Sheet, _ command: RenderCommand) -> [UInt8]? {
  guard let size = command.image(width: sheet.width, height: sheet.height) else { return nil }
  return sheet.withCanvas(size) { surface, canvas in
    cairo_scale(canvas, size.scale, size.scale)
    cairo_translate(canvas, sheet.width / 2, sheet.height / 2)
    cairo_rotate(canvas, Double(command.angle))
    for box in command.highlights.map({ $0.grown(by: 1) }) {
      cairo_rectangle(canvas, Double(box.left), Double(box.top), Double(box.width), Double(box.height))
    }
    cairo_set_operator(canvas, CAIRO_OPERATOR_MULTIPLY)
    cairo_set_source_rgb(canvas, 1, 0.92, 0.35)
    cairo_fill(canvas)

    var image: [UInt8] = []
    let status = withUnsafeMutablePointer(to: &image) { image in
      cairo_surface_write_to_png_stream(
        surface,
        { image, bytes, count in
          image?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeBufferPointer(start: bytes, count: Int(count))
          return CAIRO_STATUS_SUCCESS
        }, image)
    }
    return status == CAIRO_STATUS_SUCCESS ? image : nil
  }
}
