import CPoppler
import PDFWire

/// An open PDF.
final class Document {
  enum Failure: Error {
    case locked
    case damaged
  }

  private let handle: OpaquePointer

  init(_ file: RemoteFile, password: String) throws(Failure) {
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

  func withPage<Value>(_ number: Int, _ body: (OpaquePointer) -> Value?) -> Value? {
    guard let page = poppler_document_get_page(handle, Int32(clamping: number - 1)) else { return nil }
    defer { g_object_unref(UnsafeMutableRawPointer(page)) }
    return body(page)
  }

  func summary() -> PDFSummary {
    var bookmarks: [Bookmark] = []
    collect(poppler_index_iter_new(handle), level: 1, into: &bookmarks)
    return PDFSummary(
      pageCount: Int(poppler_document_get_n_pages(handle)), title: String(taking: poppler_document_get_title(handle)),
      author: String(taking: poppler_document_get_author(handle)), bookmarks: bookmarks)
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

extension String {
  /// Copies and frees a string that GLib allocated.
  init(taking text: UnsafeMutablePointer<gchar>?) {
    self = text.map { String(cString: $0) } ?? ""
    g_free(text)
  }
}
