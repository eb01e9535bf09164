import FolioText

/// Reads a web page that was saved as one file.
enum HTMLReader {
  /// True for text that opens as a page does. A file named as HTML needs only some tag.
  static func recognises(_ opening: String, isNamedSo: Bool) -> Bool {
    for token in MarkupScanner(Array(opening.utf8)) {
      switch token {
      case .open(let tag):
        return isNamedSo || ["html", "head", "body", "meta", "title"].contains(tag.name) || hasDoctype(opening)
      case .text(let text): if !isNamedSo && !String(decoding: text, as: UTF8.self).cleaned.isEmpty { return false }
      case .close: continue
      }
    }
    return false
  }

  static func read(_ reading: Reading) throws -> DocumentDetails {
    let pages = Paginator(reading, isEstimating: true)
    var flow = HTMLFlow(writer: BlockWriter(pages: pages), reading: reading, outlinesHeadings: true)
    var scanner = MarkupScanner(decoding: try reading.source.bytes(from: 0, upTo: reading.source.count))
    var (title, author): (String?, String?)
    var (isInTitle, reported) = (false, 0)
    while let token = scanner.next() {
      try flow.take(token)
      if case .text(let text) = token, isInTitle { title = String(decoding: text, as: UTF8.self) }
      isInTitle = false
      if case .open(let tag) = token {
        isInTitle = tag.name == "title" && title == nil && pages.bodyLength == 0
        if tag.name == "meta" && tag["name"]?.lowercased() == "author" { author = tag["content"] }
      }
      if scanner.position > reported + (256 << 10) {
        reported = scanner.position
        try reading.stop.check()
        reading.progress(min(reported, reading.source.count), reading.source.count)
      }
    }
    try flow.finish()
    reading.progress(reading.source.count, reading.source.count)
    var details = try pages.finish(format: "html")
    (details.title, details.author) = (title?.asTitle, author?.asTitle)
    details.outline = details.outline.levelled
    return details
  }

  private static func hasDoctype(_ opening: String) -> Bool {
    opening.utf8.prefix(1024).map(\.lowercased).firstRange(of: "<!doctype html".utf8) != nil
  }
}
