import CPoppler
import PDFWire

/// Draws a page on white, with the boxes marked as by a highlighter pen.
func png(of page: OpaquePointer, _ command: RenderCommand) -> [UInt8]? {
  var (width, height) = (0.0, 0.0)
  poppler_page_get_size(page, &width, &height)
  guard let size = command.image(width: width, height: height) else { return nil }
  let surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(size.width), Int32(size.height))
  defer { cairo_surface_destroy(surface) }
  let canvas = cairo_create(surface)
  defer { cairo_destroy(canvas) }

  cairo_set_source_rgb(canvas, 1, 1, 1)
  cairo_paint(canvas)
  cairo_scale(canvas, size.scale, size.scale)
  cairo_save(canvas)
  poppler_page_render(page, canvas)
  cairo_restore(canvas)

  for box in command.highlights {
    cairo_rectangle(canvas, Double(box.left) - 1, Double(box.top) - 1, Double(box.width) + 2, Double(box.height) + 2)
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
