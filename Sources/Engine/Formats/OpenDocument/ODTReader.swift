import FolioText

/// Reads an OpenDocument text as it shows with its tracked changes accepted.
enum ODTReader {
  static func read(_ archive: ZipArchive, _ reading: Reading) throws -> DocumentDetails {
    // LibreOffice notes where its pages began, but not those that a style or the author started.
    let pages = Paginator(reading, isEstimating: try !archive.holds("<text:soft-page-break", in: OpenDocument.content))
    pages.isAlwaysApproximate = true
    let writer = BlockWriter(pages: pages)
    let text = ODFText(archive, writer: writer)
    let shared = try archive.xml("styles.xml")
    text.styles.add(shared?.child("styles"))
    var seen: Set<String> = []
    for edge in shared?.child("master-styles")?.elements.flatMap(\.elements) ?? [] where edge["display"] != "false" {
      let line = try BlockWriter.text(of: writer.capture { try text.read(blocks: edge.elements) })
      guard line.unicodeScalars.contains(where: \.isLetter), seen.insert(line).inserted else { continue }
      pages.addFootnote(line, role: .frontMatter)
    }
    archive.reportProgress(through: [OpenDocument.content])
    try archive.forEachElement(in: OpenDocument.content) {
      !["document-content", "body", "text"].contains($0.name)
    } body: { element in
      guard element.name != "automatic-styles" else { return text.styles.add(element) }
      let properties = text.styles.chain("paragraph", element["style-name"]).compactMap {
        $0.child("paragraph-properties")
      }
      if properties.compactMap({ $0["break-before"] }).last == "page" { try writer.mark(.pageBreak, endsText: true) }
      try text.read(blocks: [element])
    }
    try text.writeEndnotes()
    return try OpenDocument.details(of: pages, in: archive, format: "odt")
  }
}
