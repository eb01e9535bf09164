import FolioText

/// Reads a web page that was saved as one file.
enum HTMLReader {
  /// True for text that opens as a page does. A file named as HTML needs only some tag.
  static func recognises(_ opening: String, isNamedSo: Bool) -> Bool {
    if isNamedSo { return opening.contains(/<[A-Za-z!]/) }
    var rest = opening.lowercased().drop { $0.isWhitespace || $0 == "\u{FEFF}" }
    while let end = rest.hasPrefix("<!--") ? "-->" : rest.hasPrefix("<?") ? "?>" : nil {
      rest = (rest.firstRange(of: end).map { rest[$0.upperBound...] } ?? "").drop(while: \.isWhitespace)
    }
    return rest.starts(with: /<(!doctype\s+html|html|head|body|meta|title)[\s>\/]/)
  }

  static func read(_ file: TextFile) throws -> DocumentDetails {
    let pages = Paginator(file.reading, isEstimating: true)
    let flow = HTMLFlow(writer: BlockWriter(pages: pages), reading: file.reading)
    try flow.read(file.text())
    var details = try pages.finish(format: "html")
    (details.title, details.author) = (flow.title?.asTitle, flow.author?.asTitle)
    details.outline = details.outline.levelled
    return details
  }
}
