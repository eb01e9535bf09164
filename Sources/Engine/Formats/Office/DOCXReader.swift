import FolioText

/// Reads a Word document with its tracked changes accepted: the body, then the footnotes and endnotes.
struct DOCXReader {
  /// Deleted and moved-away text, former formatting, ruby, and the second copy of a text box for older programs.
  private static let unread: Set<String> = ["del", "movefrom", "pprchange", "rprchange", "rt", "fallback", "tabs"]

  private let reading: Reading
  private let writer: BlockWriter
  private var styles: DOCXStyles
  private var paragraph: DOCXStyles.Properties = DOCXStyles.Properties()
  private var isText: Bool = false
  private var isRaised: Bool = false
  private var wasItem: Bool = false
  private var hasStarted: Bool = false
  private var skipped: (name: String, depth: Int)?
  private var tableDepth: Int = 0
  private var owesPageTurn: Bool = false

  /// The entry that holds the body, if the archive is a Word document.
  static func body(of archive: ZipArchive) throws -> String? {
    let main = try archive.markup(of: "_rels/.rels")?.elements.first {
      $0.tag["type"]?.hasSuffix("/officeDocument") == true
    }
    let names = [main?.tag["target"].map { ZipArchive.resolve($0, from: "") }, "word/document.xml"]
    return names.compactMap { $0 }.first { $0.hasPrefix("word/") && archive.contains($0) }
  }

  static func read(_ archive: ZipArchive, body: String, _ reading: Reading) throws -> DocumentDetails {
    let parts = try [body, "word/footnotes.xml", "word/endnotes.xml"].compactMap(archive.markup)
    // Word notes where its pages began when it last saved. Other fonts move them, so they are still estimates.
    let hasPages = parts[0].contains {
      if case .open(let tag) = $0 { tag.name == "lastrenderedpagebreak" } else { false }
    }
    let pages = Paginator(reading, isEstimating: !hasPages)
    pages.isAlwaysApproximate = true
    let styles = try DOCXStyles(
      styles: archive.markup(of: "word/styles.xml"), numbering: archive.markup(of: "word/numbering.xml"))
    var reader = DOCXReader(reading: reading, writer: BlockWriter(pages: pages), styles: styles)
    for (index, part) in parts.enumerated() {
      for token in part { try reader.take(token) }
      try reader.writer.endRow()
      reading.progress(index + 1, parts.count)
    }
    var details = try pages.finish(format: "docx")
    let properties = try archive.markup(of: "docProps/core.xml")?.elements ?? []
    details.title = properties.first { $0.tag.name == "title" }?.text.asTitle
    details.author = properties.first { $0.tag.name == "creator" }?.text.asTitle
    details.outline = details.outline.levelled
    return details
  }

  private init(reading: Reading, writer: BlockWriter, styles: DOCXStyles) {
    self.reading = reading
    self.writer = writer
    self.styles = styles
  }

  private mutating func take(_ token: MarkupScanner.Token) throws {
    switch (token, skipped) {
    case (.open(let tag), nil): try start(tag)
    case (.close(let name), nil): try end(name)
    case (.text(let text), nil): if isText { try write(text) }
    case (.open(let tag), let (name, depth)?): if tag.name == name && !tag.isEmpty { skipped = (name, depth + 1) }
    case (.close(let closed), let (name, depth)?): if closed == name { skipped = depth > 1 ? (name, depth - 1) : nil }
    case (.text, _): break
    }
  }

  private mutating func start(_ tag: MarkupScanner.Tag) throws {
    if Self.unread.contains(tag.name) && !tag.isEmpty {
      skipped = (tag.name, 1)
      return
    }
    paragraph.take(tag)
    switch tag.name {
    case "p":
      try reading.stop.check()
      try end("p")
    case "t": isText = !tag.isEmpty
    case "r": isRaised = false
    case "vertalign": isRaised = tag["val"] == "superscript"
    case "tab": writer.write([0x20])
    case "nobreakhyphen": writer.write([0x2D])
    case "footnotereference", "endnotereference": writer.write(" [\(tag["id"] ?? "")]".utf8)
    case "footnote", "endnote": writer.marker = tag["type"] == nil ? "[\(tag["id"]?.cleaned ?? "")] " : ""
    case "lastrenderedpagebreak": try breakPage()
    case "br" where tag["type"] == "page": try breakPage()
    case "br", "cr":
      if styles.resolved(paragraph).headingLevel == nil { try writer.endLine() } else { writer.write([0x20]) }
    case "tbl" where !tag.isEmpty:
      tableDepth += 1
      try reading.limits.check(nesting: tableDepth)
      if tableDepth == 1 { try writer.endBlock() }
    case "tc": if tableDepth == 1 { try writer.startCell() }
    default: break
    }
  }

  private mutating func write(_ text: [UInt8]) throws {
    if !hasStarted {
      let properties = styles.resolved(paragraph)
      if properties.list == nil || !wasItem { try writer.endBlock() }
      if let list = properties.list {
        let marker = styles.nextMarker(in: list, level: properties.listLevel ?? 0)
        if writer.isInRow { writer.write(marker.utf8) } else { writer.marker = marker }
      }
      (hasStarted, wasItem) = (true, properties.list != nil)
    }
    if isRaised { writer.markRaised() }
    writer.write(text)
  }

  private mutating func end(_ name: String) throws {
    switch name {
    case "t": isText = false
    case "p":
      if hasStarted, !writer.isInRow, let level = styles.resolved(paragraph).headingLevel {
        try writer.endHeading(level: level)
      } else {
        try writer.endLine()
      }
      (paragraph, hasStarted) = (DOCXStyles.Properties(), false)
    case "tr" where tableDepth == 1:
      if owesPageTurn { try turnPage() }
      try writer.endRow()
    case "tbl": tableDepth = max(tableDepth - 1, 0)
    default: break
    }
  }

  /// Each cell of a row that starts a page says so, and the row stays whole.
  private mutating func breakPage() throws {
    guard tableDepth == 0 else {
      owesPageTurn = true
      return
    }
    if hasStarted && styles.resolved(paragraph).headingLevel == nil { try writer.endBlock() }
    try turnPage()
  }

  private mutating func turnPage() throws {
    owesPageTurn = false
    if writer.pages.isEstimating {
      writer.pages.startChapter()
    } else if !writer.pages.isPageEmpty {
      try writer.pages.turnPage()
    }
  }
}
