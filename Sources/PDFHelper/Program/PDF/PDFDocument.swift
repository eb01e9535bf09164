import CPoppler
import PDFWire

/// An open PDF.
final class PDFDocument: Document {
  /// Dots an inch. Tesseract does worse below these, and only takes longer above them.
  private static let scanResolutions: ClosedRange<Double> = 200...300

  private let handle: OpaquePointer

  init(_ file: RemoteFile, password: String) throws(OpeningFailure) {
    var error: UnsafeMutablePointer<GError>?
    let stream = file.stream()
    // One password may be given for a folder of files, and some of those open with none.
    let opened =
      poppler_document_new_from_stream(stream, goffset(file.size), password, nil, &error)
      ?? (password.isEmpty ? nil : poppler_document_new_from_stream(stream, goffset(file.size), nil, nil, nil))
    defer { g_clear_error(&error) }
    guard let opened else {
      let isLocked = g_error_matches(error, poppler_error_quark(), gint(POPPLER_ERROR_ENCRYPTED.rawValue)) != 0
      throw isLocked ? .locked : .damaged
    }
    handle = opened
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(handle)) }

  func words(onPage number: Int) -> PageWords? { PDFPage(number, of: handle).map(PageWords.init) }

  func sheet(_ number: Int) -> Sheet? {
    guard let page = PDFPage(number, of: handle) else { return nil }
    return Sheet(width: page.width, height: page.height) {
      min(max(page.pictureResolution ?? .infinity, Self.scanResolutions.lowerBound), Self.scanResolutions.upperBound)
        / 72
    } draw: { canvas, scale in
      cairo_scale(canvas, scale, scale)
      poppler_page_render(page.handle, canvas)
    }
  }

  func summary() -> PDFSummary {
    var bookmarks: [Bookmark] = []
    collect(poppler_index_iter_new(handle), level: 1, into: &bookmarks)
    return PDFSummary(
      pageCount: Int(poppler_document_get_n_pages(handle)), title: String(taking: poppler_document_get_title(handle)),
      author: String(taking: poppler_document_get_author(handle)), bookmarks: bookmarks,
      attachments: poppler_document_get_n_attachments(handle))
  }

  private func collect(_ entries: OpaquePointer?, level: Int, into bookmarks: inout [Bookmark]) {
    guard let entries else { return }
    defer { poppler_index_iter_free(entries) }
    repeat {
      if let action = poppler_index_iter_get_action(entries) {
        defer { poppler_action_free(action) }
        let target = action.pointee.type == POPPLER_ACTION_GOTO_DEST ? action.pointee.goto_dest.dest : nil
        let title = action.pointee.any.title.map { String(cString: $0) } ?? ""
        bookmarks.append(Bookmark(title: title, level: level, page: target.map { page(of: $0.pointee) } ?? 0))
      }
      if level < Bookmark.deepest {
        collect(poppler_index_iter_get_child(entries), level: level + 1, into: &bookmarks)
      }
    } while bookmarks.count < Bookmark.most && poppler_index_iter_next(entries) != 0
  }

  private func page(of target: PopplerDest) -> Int {
    guard target.type == POPPLER_DEST_NAMED else { return Int(target.page_num) }
    guard let named = poppler_document_find_dest(handle, target.named_dest) else { return 0 }
    defer { poppler_dest_free(named) }
    return Int(named.pointee.page_num)
  }
}

final class PDFPage {
  let handle: OpaquePointer
  let document: OpaquePointer
  private(set) var width: Double = 0
  private(set) var height: Double = 0

  init?(_ number: Int, of document: OpaquePointer) {
    guard let page = poppler_document_get_page(document, Int32(clamping: number - 1)) else { return nil }
    handle = page
    self.document = document
    poppler_page_get_size(page, &width, &height)
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(handle)) }

  /// In dots an inch, if the page has one picture. A scanner may store text and background apart, and not alike.
  var pictureResolution: Double? {
    let list = poppler_page_get_image_mapping(handle)
    defer { poppler_page_free_image_mapping(list) }
    guard let list, list.pointee.next == nil, let place = list.pointee.data?.load(as: PopplerImageMapping.self),
      let picture = poppler_page_get_image(handle, place.image_id)
    else { return nil }
    defer { cairo_surface_destroy(picture) }
    let pixels = Double(cairo_image_surface_get_width(picture)) * Double(cairo_image_surface_get_height(picture))
    let area = abs((place.area.x2 - place.area.x1) * (place.area.y2 - place.area.y1))
    return area > 1 ? (pixels / area).squareRoot() * 72 : nil
  }
}

extension String {
  /// Copies and frees a string that GLib allocated.
  init(taking text: UnsafeMutablePointer<gchar>?) {
    self = text.map { String(cString: $0) } ?? ""
    g_free(text)
  }
}
