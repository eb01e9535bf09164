import FolioText
import FolioValues

/// Turns HTML's elements into blocks of text.
final class HTMLFlow {
  /// What an element's end does.
  private enum Part: Equatable {
    case inline
    case quotation
    case line
    case block
    case list
    case item
    case heading(Int)
    case table
    case caption
    case cell(columns: Int, rows: Int)
  }

  private struct Open {
    var part: Part = .inline
    var format: RunFormat = RunFormat()
    var kind: Block.Kind = .paragraph
    var role: Block.Role = .body
    var isInHead: Bool = false
    /// How many lists, tables and other containers it is in.
    var nesting: Int = 0
  }

  private struct List {
    let numbering: ListNumber?
    var next: Int
    let step: Int
  }

  private struct OpenTable {
    var builder: TableBuilder = TableBuilder()
    var isInCell: Bool = false
    var rowHasData: Bool = false
    /// Marks between cells wait for the next.
    var marks: [BlockWriter.Mark] = []
  }

  private static let blocks: Set<String> = [
    "address", "article", "aside", "blockquote", "body", "center", "details", "dialog", "div", "dl", "fieldset",
    "figcaption", "figure", "footer", "form", "header", "hgroup", "hr", "legend", "main", "nav", "p", "pre", "section",
    "summary", "xmp",
  ]
  /// Old pages open `<font>` without end, so the limit for all elements is far above that for blocks.
  private static let inlineNesting: Int = 32

  /// False when the document has a table of contents of its own.
  var outlinesHeadings: Bool = true
  var pageMarks: PageMarks = PageMarks()
  /// What a book's navigation says starts at an anchor.
  var marksAtAnchor: (String) -> [BlockWriter.Mark] = { _ in [] }
  var linkedStyleSheet: (String) throws -> StyleSheet? = { _ in nil }
  private(set) var title: String?
  private(set) var author: String?

  private let writer: BlockWriter
  private let reading: Reading
  private var styles: StyleSheet = StyleSheet()
  private var open: [Open] = []
  private var current: Open = Open()
  private var lists: [List] = []
  private var tables: [OpenTable] = []
  private var isInHeading: Bool = false
  /// Some elements are read only when they are whole.
  private var builder: ElementBuilder
  /// Typeset mathematics often comes twice, and the copy that follows is marked as not to be read.
  private var followsMath: Bool = false

  init(writer: BlockWriter, reading: Reading) {
    self.writer = writer
    self.reading = reading
    builder = ElementBuilder(limits: reading.limits)
    current.role = writer.role
  }

  func read(_ html: String) throws {
    try MarkupParser.parseHTML(html, handle: take)
    while builder.isBuilding || !open.isEmpty { try take(.close("")) }
    try writer.endBlock()
  }

  private func take(_ event: MarkupParser.Event) throws {
    if case .open(let element) = event, !builder.isBuilding, !isReadWhole(element) { return try start(element) }
    switch event {
    case .text(let text) where !builder.isBuilding: try write(text)
    case .close where !builder.isBuilding: try end()
    default: if let element = try builder.take(event) { try read(whole: element) }
    }
  }

  private func isReadWhole(_ element: Element) -> Bool {
    switch element.name {
    case "style", "title", "script", "math", "select": true
    case "ol": element["reversed"] != nil && element["start"] == nil
    default: false
    }
  }

  private func read(whole element: Element) throws {
    let format = element.format(within: current.format, style: styles.declarations(for: element))
    switch element.name {
    case "style": if element["media"]?.lowercased() != "print" { styles.add(element.text) }
    case "title": if writer.pages.bodyLength == 0 { title = title ?? element.text }
    case "script":
      if element["type"]?.hasPrefix("math/tex") == true { writer.write(" \(element.text) ", current.format) }
    case "select": writer.write(" \(element.chosenOptions) ", format)
    case "math" where format.isHidden || format.isStruck: writer.write(element.text, format)
    case "math":
      writer.write(formula: MathML.text(of: element))
      followsMath = true
    default:
      var list = element
      list.attributes.append(.init(name: "start", hasPrefix: false, value: String(element.children("li").count)))
      try replay(list)
    }
  }

  private func replay(_ element: Element) throws {
    if element.name.isEmpty { return try write(element.content) }
    if isReadWhole(element) { return try read(whole: element) }
    try start(element)
    for child in element.children { try replay(child) }
    try end()
  }

  private func write(_ text: String) throws {
    let (isNumber, label) = pageMarks.take(text)
    if let label { try mark(.printedPage(label)) }
    guard !isNumber, !current.format.isHidden else { return }
    if followsMath { followsMath = text.utf8.allSatisfy(\.isSpace) }
    guard current.kind == .code || text.utf8.contains(0xEF) else { return writer.write(text, current.format) }
    var line = ""
    for scalar in text.unicodeScalars {
      guard scalar == CommonMark.formFeed || (scalar == "\n" && current.kind == .code && !isInHeading) else {
        line.unicodeScalars.append(scalar)
        continue
      }
      writer.write(line, current.format)
      line = ""
      if scalar == "\n" { try writer.endLine() } else { try mark(.formFeed) }
    }
    writer.write(line, current.format)
  }

  private func mark(_ mark: BlockWriter.Mark) throws {
    if let last = tables.indices.last, !tables[last].isInCell { return tables[last].marks.append(mark) }
    if case .section = mark { return try writer.mark(mark, endsText: false) }
    try writer.mark(mark, endsText: !isInHeading)
  }

  private func start(_ element: Element) throws {
    try reading.stop.check()
    if open.count / Self.inlineNesting > reading.limits.nesting { try reading.limits.check(nesting: open.count) }
    if ["td", "th", "tr"].contains(element.name), tables.last?.isInCell == true { try endCellLeftOpen() }
    let (style, meanings) = (styles.declarations(for: element), element.meanings)
    var own = current
    own.part = .inline
    own.format = element.format(within: current.format, style: style)
    if followsMath && element["aria-hidden"] == "true" { own.format.isHidden = true }
    if meanings.contains("noteref") { own.format.position = .raised }
    own.role = meanings.compactMap { Element.roles[$0] }.first ?? (element.name == "nav" ? .contents : own.role)
    if !current.format.isHidden { try noteUnread(element) }
    if !own.format.isHidden { try begin(element, style: style, as: &own) }
    if [.block, .list, .table].contains(own.part) && element.name != "p" { own.nesting += 1 }
    try reading.limits.check(nesting: own.nesting)
    open.append(current)
    enter(own)
    try arrive(at: element, isPageMark: meanings.contains("pagebreak") || meanings.contains("pagenum"))
  }

  private func enter(_ element: Open) {
    current = element
    if element.part != .inline { (writer.role, writer.kind) = (element.role, element.kind) }
  }

  private func arrive(at element: Element, isPageMark: Bool) throws {
    if isPageMark, let label = pageMarks.startMarked(element, depth: open.count) { try mark(.printedPage(label)) }
    for mark in [element["id"], element["name"]].compactMap({ $0 }).flatMap(marksAtAnchor) {
      if case .printedPage(let label) = mark { pageMarks.startListed(label, depth: open.count) }
      try self.mark(mark)
    }
  }

  private func noteUnread(_ element: Element) throws {
    switch element.name {
    case "iframe", "embed", "object": writer.pages.note(.attachment)
    case "audio", "video": writer.pages.note(.recording)
    case "meta": if element["name"]?.lowercased() == "author" { author = element["content"] }
    case "link" where element.words("rel") == ["stylesheet"] && element["media"] != "print":
      if let sheet = try element["href"].flatMap(linkedStyleSheet) { styles.add(sheet) }
    default: break
    }
  }

  private func begin(_ element: Element, style: [String: String], as own: inout Open) throws {
    if let level = element.headingLevel, !isInHeading {
      try writer.endBlock()
      (own.part, isInHeading) = (.heading(level), true)
      return
    }
    switch element.name {
    case "img", "image": describe(picture: element, own.format)
    case "input": show(input: element, own.format)
    case "q":
      writer.write("“", own.format)
      own.part = .quotation
    case "br", "dt", "dd", "button", "textarea", "text": own.part = try part(.line)
    case "ol", "ul", "menu":
      own.part = try part(.list)
      let numbering = element.numbering(style: style) ?? (element.name == "ol" ? .decimal : nil)
      let step = element["reversed"] == nil ? 1 : -1
      if own.part == .list { lists.append(List(numbering: numbering, next: element.number("start") ?? 1, step: step)) }
    case "li":
      own.part = try part(.item)
      if own.part == .item { (own.kind, writer.marker) = (.list, marker(of: element, style: style, role: own.role)) }
    case "table" where !isInHeading:
      try writer.endBlock()
      tables.append(OpenTable())
      (own.part, own.isInHead, own.kind) = (.table, false, .paragraph)
    case "thead", "tbody", "tfoot": own.isInHead = element.name == "thead"
    case "tr", "td", "th", "caption": try beginTablePart(element, as: &own)
    case let name where Self.blocks.contains(name):
      own.part = try part(.block)
      if name == "aside" { own.kind = .callout }
      if name == "pre" || name == "xmp" || style["white-space"] == "pre" { own.kind = .code }
    default:
      if ["block", "flex", "grid", "table-row", "list-item"].contains(style["display"]) { own.part = try part(.line) }
      if style["display"] == "table-cell" { writer.write(" ") }
    }
  }

  /// Ends the line or block where an element of this kind starts or ends. A heading stays one line.
  private func part(_ part: Part) throws -> Part {
    guard !isInHeading else {
      writer.write(" ")
      return .inline
    }
    if part == .line || part == .item || current.kind == .list { try writer.endLine() } else { try writer.endBlock() }
    return part
  }

  private func marker(of item: Element, style: [String: String], role: Block.Role) -> String {
    guard let last = lists.indices.last else { return "• " }
    let number = item.number("value") ?? lists[last].next
    lists[last].next = number + lists[last].step
    // A table of contents is a list whose numbers are not shown.
    guard role != .contents else { return "" }
    guard let numbering = item.numbering(style: style) ?? lists[last].numbering else { return "• " }
    return numbering.text(of: number).nonEmpty.map { $0 + ". " } ?? ""
  }

  private func describe(picture: Element, _ format: RunFormat) {
    let words = picture["alt"]?.cleaned
    // A chapter's first letter is often a picture, and an empty description marks an ornament.
    if let words, words.count <= 1 { return writer.write(words, format) }
    writer.pages.note(.picture)
    if let words, picture["src"]?.contains(words) != true { writer.write(" [\(words)] ", format) }
  }

  private func show(input: Element, _ format: RunFormat) {
    switch input["type"]?.lowercased() {
    case "checkbox", "radio": writer.write(checkBox: input["checked"] != nil)
    case "hidden", "password", "image": break
    default: if let value = input["value"]?.nonEmpty { writer.write(" \(value) ", format) }
    }
  }

  private func beginTablePart(_ element: Element, as own: inout Open) throws {
    guard let last = tables.indices.last, !isInHeading, !tables[last].isInCell else { return writer.write(" ") }
    if element.name == "tr" {
      endRow()
      tables[last].builder.rows.append([])
      tables[last].rowHasData = false
      return
    }
    let rows = element.number("rowspan") ?? 1
    own.part =
      element.name == "caption"
      ? .caption : .cell(columns: element.number("colspan") ?? 1, rows: rows == 0 ? .max : rows)
    own.kind = .paragraph
    // The corner above the rows' labels is often an empty data cell, so that is settled at the cell's end.
    own.isInHead = own.isInHead || (element.name == "th" && element["scope"] != "row")
    tables[last].isInCell = true
    writer.startCapture()
    for mark in tables[last].marks { try writer.mark(mark, endsText: false) }
    tables[last].marks = []
  }

  private func endRow() {
    if let last = tables.indices.last, !tables[last].rowHasData { tables[last].builder.markHeader() }
  }

  /// libxml2 does not end a cell at the next one if a `<div>` in it is still open.
  private func endCellLeftOpen() throws {
    var closed = 0
    while tables.last?.isInCell == true, !open.isEmpty, !current.format.isHidden {
      try end()
      closed += 1
    }
    var stand = current
    stand.part = .inline
    for _ in 0..<closed {
      open.append(current)
      current = stand
    }
  }

  private func end() throws {
    pageMarks.close(depth: open.count)
    guard let outer = open.popLast() else { return }
    let own = current
    current = outer
    switch own.part {
    case .inline: return
    case .quotation: writer.write("”", own.format)
    case .line, .block, .list, .item:
      _ = try part(own.part)
      if own.part == .item { writer.marker = "" }
      if own.part == .list { _ = lists.popLast() }
    case .heading(let level):
      isInHeading = false
      try writer.endHeading(level: outlinesHeadings ? level : nil)
    case .caption, .cell:
      let items = try writer.endCapture()
      guard let last = tables.indices.last else { break }
      tables[last].isInCell = false
      if case .cell(let columns, let rows) = own.part {
        tables[last].builder.append(TableBuilder.Cell(items: items, columns: columns, rows: rows))
        if !own.isInHead && !items.isEmpty { tables[last].rowHasData = true }
      } else {
        tables[last].builder.caption = BlockWriter.text(of: items)
        for case .mark(let mark) in items { tables[last].marks.append(mark) }
      }
    case .table:
      endRow()
      guard let table = tables.popLast() else { break }
      try writer.add(table.builder)
      for mark in table.marks { try self.mark(mark) }
    }
    (writer.role, writer.kind) = (outer.role, outer.kind)
  }
}
