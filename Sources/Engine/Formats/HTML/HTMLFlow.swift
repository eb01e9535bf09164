/// Turns HTML's elements into blocks of text.
struct HTMLFlow {
  private struct Element {
    let name: String
    let isHidden: Bool
    var nextNumber: Int = 1
  }

  private static let blocks: Set<String> = [
    "address", "article", "aside", "blockquote", "body", "caption", "center", "details", "div", "dl", "fieldset",
    "figcaption", "figure", "footer", "form", "header", "main", "nav", "ol", "p", "pre", "section", "summary", "table",
    "ul",
  ]
  private static let lines: Set<String> = ["li", "dt", "dd"]
  private static let headings: [String: Int] = ["h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6]
  /// Ruby's readings would break up the words that they gloss.
  private static let unread: Set<String> = ["title", "template", "rt", "rp", "select", "annotation", "desc", "iframe"]
  private static let voids: Set<String> = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr",
  ]
  /// Elements whose end tag may be left out, with those whose start implies it.
  private static let endedBy: [String: Set<String>] = [
    "p": blocks.union(lines).union(headings.keys), "li": ["li"], "dt": ["dt", "dd"], "dd": ["dt", "dd"],
    "td": ["td", "th", "tr"], "th": ["td", "th", "tr"], "tr": ["tr"], "rt": ["rt", "rp", "rb"],
    "rp": ["rt", "rp", "rb"],
  ]

  private let writer: BlockWriter
  private let reading: Reading
  /// False when the document has a table of contents of its own.
  private let outlinesHeadings: Bool
  /// Only elements that shape the text. Old pages open `<font>` without end.
  private var open: [Element] = []
  private var heading: Int?
  /// A page number that the next text may only repeat.
  private var printedNumber: String?

  init(writer: BlockWriter, reading: Reading, outlinesHeadings: Bool) {
    self.writer = writer
    self.reading = reading
    self.outlinesHeadings = outlinesHeadings
  }

  mutating func take(_ token: MarkupScanner.Token) throws {
    switch token {
    case .open(let tag): try start(tag)
    case .close(let name):
      printedNumber = nil
      if name == "ruby", ["rt", "rp"].contains(open.last?.name) { try end(at: open.count - 1) }
      let isHeading = Self.headings[name] != nil
      if let index = open.lastIndex(where: { $0.name == name || (isHeading && Self.headings[$0.name] != nil) }) {
        try end(at: index)
      }
    case .text(let text): if !isHidden { try write(text) }
    }
  }

  /// A printed page starts here, perhaps in the middle of a paragraph.
  mutating func turn(toPage label: String) throws {
    if heading == nil && !writer.isInRow { try writer.endBlock() }
    try writer.pages.turn(toPrintedPage: label)
    printedNumber = label
  }

  mutating func finish() throws {
    if !open.isEmpty { try end(at: 0) }
    try writer.endRow()
    try writer.endBlock()
  }

  private var isHidden: Bool { open.last?.isHidden ?? false }

  private mutating func write(_ text: [UInt8]) throws {
    if let number = printedNumber.take() {
      let key = String(decoding: text, as: UTF8.self).searchKey
      if ["", "p", "pg", "page"].contains(where: { key == ($0 + number).searchKey }) { return }
    }
    guard open.last?.name == "pre" else { return writer.write(text) }
    for (index, line) in text.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated() {
      if index > 0 { try writer.endLine() }
      writer.write(line)
    }
  }

  private mutating func start(_ tag: MarkupScanner.Tag) throws {
    let name = tag.name
    while let last = open.last, Self.endedBy[last.name]?.contains(name) == true { try end(at: open.count - 1) }
    let style = tag["style"]?.searchKey ?? []
    let hides = Self.unread.contains(name) || tag["hidden"] != nil || style.firstRange(of: "displaynone".utf8) != nil
    let shapes = try !isHidden && !hides && begin(tag)
    // Inside a hidden element, one of the same name must not be taken for its end.
    let isTracked = shapes || hides || (isHidden && open.contains { $0.name == name })
    guard isTracked, !tag.isEmpty, !Self.voids.contains(name) else { return }
    try reading.limits.check(nesting: open.count + 1)
    open.append(
      Element(
        name: name, isHidden: isHidden || hides, nextNumber: tag["start"].flatMap { Int16($0) }.map(Int.init) ?? 1))
  }

  /// Returns false for an element that does not shape the text.
  private mutating func begin(_ tag: MarkupScanner.Tag) throws -> Bool {
    if let level = Self.headings[tag.name], heading == nil, !tag.isEmpty {
      try writer.endRow()
      heading = level
      return true
    }
    switch tag.name {
    case "table", "tr": if heading == nil { try writer.endRow() }
    case "td", "th": if heading == nil { try writer.startCell() }
    case "sup":
      writer.markRaised()
      return false
    case "img":
      // A chapter's first letter is often a picture.
      if let letter = tag["alt"], letter.utf8.count == 1 { writer.write(letter.utf8) }
    default: break
    }
    let shapes = try part(at: tag.name)
    if tag.name == "li" && !writer.isInRow { writer.marker = nextMarker() }
    return shapes
  }

  /// Ends the line or block where an element of this name starts or ends.
  private func part(at name: String) throws -> Bool {
    let isLine = Self.lines.contains(name) || name == "br"
    guard isLine || Self.blocks.contains(name) || name == "hr" else { return ["tr", "td", "th"].contains(name) }
    if heading != nil {
      writer.write([0x20])
    } else if isLine || open.suffix(3).contains(where: { $0.name == "li" }) {
      try writer.endLine()
    } else {
      try writer.endBlock()
    }
    return true
  }

  private mutating func nextMarker() -> String {
    // A table of contents is a list whose numbers are not shown.
    if open.contains(where: { $0.name == "nav" }) { return "" }
    guard let list = open.lastIndex(where: { $0.name == "ol" || $0.name == "ul" }), open[list].name == "ol" else {
      return "• "
    }
    defer { open[list].nextNumber += 1 }
    return "\(open[list].nextNumber). "
  }

  private mutating func end(at index: Int) throws {
    while open.count > index, let element = open.popLast() {
      guard !element.isHidden else { continue }
      if Self.headings[element.name] != nil, let level = heading.take() {
        try writer.endHeading(level: outlinesHeadings ? level : nil)
      } else if heading == nil && (element.name == "tr" || element.name == "table") {
        try writer.endRow()
      } else if element.name == "td" || element.name == "th" {
        writer.endCell()
      }
      _ = try part(at: element.name)
      if element.name == "li" { writer.marker = "" }
    }
  }
}
