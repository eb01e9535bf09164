extension ZipArchive {
  /// An entry's root element, or nil if there is no such entry.
  func xml(_ name: String) throws -> Element? {
    var root: Element?
    try forEachElement(in: name, where: { _ in true }, body: { root = $0 })
    return root
  }

  /// Reads an entry a piece at a time. `isWanted` sees each start tag that is not within a wanted element, and
  /// `body` gets each wanted element whole.
  func forEachElement(
    in name: String, where isWanted: (Element) throws -> Bool, body: (Element) throws -> Void
  ) throws {
    guard contains(name) else { return }
    var builder = ElementBuilder(limits: reading.limits)
    var depth = 0
    try MarkupParser.parseXML(name) { piece in
      try forEachPiece(of: name, piece)
    } handle: { event in
      if !builder.isBuilding {
        if case .close = event { depth -= 1 }
        guard case .open(let tag) = event else { return }
        guard try isWanted(tag) else {
          depth += 1
          return try reading.limits.check(nesting: depth)
        }
      }
      if let element = try builder.take(event) { try body(element) }
    }
  }

  /// An entry of an EPUB under one root, with names in lowercase. Books that every reading app opens are often not
  /// well formed, so this is the HTML parser's work.
  func lenientXML(_ name: String) throws -> Element? {
    guard let bytes = try bytes(of: name) else { return nil }
    var builder = ElementBuilder(limits: reading.limits)
    var root = Element(name: "root")
    try MarkupParser.parseHTML(TextEncoding.text(ofMarkup: bytes, chosen: reading.encoding)) { event in
      if let element = try builder.take(event) { root.children.append(element) }
    }
    return root
  }
}
