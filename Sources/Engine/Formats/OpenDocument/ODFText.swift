import FolioText
import FolioValues

/// Turns OpenDocument's paragraphs, lists, tables and frames into blocks of text.
final class ODFText {
  private static let indexes: [String: Block.Role] = [
    "table-of-content": .contents, "alphabetical-index": .contents, "illustration-index": .contents,
    "table-index": .contents, "object-index": .contents, "user-index": .contents, "bibliography": .references,
  ]
  /// No paragraph needs more spaces in a row, nor a table more copies of a cell.
  private static let mostRepeats: Int = 256

  var styles: ODFStyles = ODFStyles()
  /// A form's controls, by their id.
  private var controls: [String: Element] = [:]
  private let archive: ZipArchive
  private let writer: BlockWriter
  private var headings: ODFNumbering?
  /// Each list's count, and which list each id, or the last of each style, belongs to.
  private var lists: [ODFNumbering] = []
  private var listWithName: [String: Int] = [:]
  private var endnotes: [String] = []
  private var wasCode: Bool = false

  init(_ archive: ZipArchive, writer: BlockWriter) {
    self.archive = archive
    self.writer = writer
  }

  func read(blocks: [Element], _ format: RunFormat = RunFormat(), in list: (index: Int, level: Int)? = nil) throws {
    for block in blocks {
      switch block.name {
      case "p", "h": try read(paragraph: block, format, isItem: list != nil)
      case "list": try read(list: block, format, in: list)
      case "table": try read(table: block)
      case "soft-page-break": try writer.mark(.pageBreak, endsText: true)
      case "section": if block["display"] != "none" { try read(blocks: block.elements, format) }
      case "index-body", "index-title", "numbered-paragraph": try read(blocks: block.elements, format)
      case "forms":
        for control in block.descendants("form").flatMap(\.elements) { controls[control["id"] ?? ""] = control }
      case let name where Self.indexes[name] != nil:
        let role = writer.role
        writer.role = Self.indexes[name] ?? role
        try read(blocks: block.children("index-body"))
        writer.role = role
      case "annotation", "frame", "custom-shape", "g", "a", "rect", "shapes":
        try read(inlines: [block], format)
        try writer.endBlock()
      default: break
      }
    }
  }

  func writeEndnotes() throws {
    try writer.endBlock()
    writer.role = .footnote
    for note in endnotes {
      writer.write(note)
      try writer.endLine()
    }
  }

  private func read(paragraph: Element, _ outer: RunFormat, isItem: Bool) throws {
    try archive.reading.stop.check()
    let format = styles.format("paragraph", paragraph["style-name"], within: outer)
    let isCode = format.isMonospaced && !isItem
    if !isItem && !(isCode && wasCode) { try writer.endBlock() }
    let level = paragraph.name == "h" ? max(paragraph.number("outline-level") ?? 1, 1) : nil
    if let level, !isItem, !paragraph.isSet("is-list-header") {
      headings = headings ?? ODFNumbering(style: styles.outline)
      let start = paragraph.isSet("restart-numbering") ? paragraph.number("start-value") : nil
      writer.marker = headings?.style == nil ? "" : headings?.nextMarker(level: level, startingAt: start) ?? ""
    }
    writer.kind = isItem ? .list : isCode ? .code : .paragraph
    try read(inlines: paragraph.children, format, isHeading: level != nil)
    if let level { try writer.endHeading(level: level) } else { try writer.endLine() }
    (writer.kind, writer.marker, wasCode) = (.paragraph, "", isCode)
  }

  private func read(list: Element, _ format: RunFormat, in outer: (index: Int, level: Int)?) throws {
    var index = outer?.index ?? lists.count
    if outer == nil {
      try writer.endBlock()
      let style = list["style-name"] ?? ""
      let continued = list["continue-list"] ?? (list.isSet("continue-numbering") ? " " + style : nil)
      index = continued.flatMap { listWithName[$0] } ?? index
      if index == lists.count { lists.append(ODFNumbering(style: nil)) }
      lists[index].style = styles.lists[style] ?? lists[index].style
      (listWithName[list["id"] ?? ""], listWithName[" " + style]) = (index, index)
    }
    let level = (outer?.level ?? 0) + 1
    for item in list.elements {
      // An item that holds only a deeper list is there to reach that level.
      if item.name == "list-item", item.child("p") ?? item.child("h") != nil {
        writer.marker = lists[index].nextMarker(level: level, startingAt: item.number("start-value"))
      }
      try read(blocks: item.elements, format, in: (index, level))
    }
  }

  private func read(table: Element) throws {
    var builder = TableBuilder()
    var breaksPage = false
    func add(rowsOf group: Element) throws {
      for row in group.elements {
        if row.name == "soft-page-break" { breaksPage = true }
        guard row.name == "table-row" else {
          try add(rowsOf: row)
          continue
        }
        builder.rows.append([])
        if group.name == "table-header-rows" { builder.markHeader() }
        for cell in row.children("table-cell") {
          let items = try writer.capture { try read(blocks: cell.elements) }
          for _ in 0..<min(max(cell.number("number-columns-repeated") ?? 1, 1), Self.mostRepeats) {
            builder.append(
              .init(
                items: (breaksPage ? [.mark(.pageBreak)] : []) + items,
                columns: cell.number("number-columns-spanned") ?? 1,
                rows: cell.number("number-rows-spanned") ?? 1))
            breaksPage = false
          }
        }
      }
    }
    try add(rowsOf: table)
    try writer.add(builder)
  }

  private func read(inlines: [Element], _ format: RunFormat, isHeading: Bool = false) throws {
    for element in inlines {
      switch element.name {
      case "": writer.write(element.content, format)
      case "s":
        writer.write(String(repeating: " ", count: min(max(element.number("c") ?? 1, 1), Self.mostRepeats)), format)
      case "tab": writer.write("\t")
      case "line-break": if isHeading { writer.write(" ") } else { try writer.endLine() }
      case "soft-page-break": try writer.mark(.pageBreak, endsText: !isHeading)
      case "span":
        try read(
          inlines: element.children, styles.format("text", element["style-name"], within: format), isHeading: isHeading)
      case "number", "ruby-text", "script": break
      case "hidden-text" where element.isSet("is-hidden"): break
      case _ where format.isHidden: break
      case "annotation": writer.pages.note(.comment)
      case "note": if !format.isStruck { try read(note: element) }
      case "control": show(control: element["control"].flatMap { controls[$0] })
      case "fieldmark": show(field: element)
      case "frame": try read(frame: element)
      case "g", "shapes": try read(inlines: element.elements.filter { $0.name != "desc" && $0.name != "title" }, format)
      case "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "line", "connector", "caption":
        try writer.addCallout { try read(blocks: element.elements) }
      default: try read(inlines: element.children, format, isHeading: isHeading)
      }
    }
  }

  private func read(note: Element) throws {
    let label = "[\(note.child("note-citation")?.text.cleaned ?? "")]"
    writer.write(" " + label)
    let body = note.child("note-body")?.elements ?? []
    guard note["note-class"] == "endnote" else { return try writer.addFootnote(label + " ") { try read(blocks: body) } }
    endnotes.append(label + " " + (try BlockWriter.text(of: writer.capture { try read(blocks: body) })))
  }

  private func read(frame: Element) throws {
    if let box = frame.child("text-box") { return try writer.addCallout { try read(blocks: box.elements) } }
    guard let object = frame.child("object") else {
      return writer.pages.note(
        frame.child("object-ole") != nil ? .attachment : frame.child("plugin") != nil ? .recording : .picture)
    }
    let name = ZipArchive.resolve((object["href"] ?? "missing") + "/" + OpenDocument.content, from: "")
    let root = try object.child("math") ?? (name == OpenDocument.content ? nil : archive.xml(name))
    if let root, root.name == "math" { return writer.write(formula: MathML.text(of: root)) }
    // A chart keeps the figures that it shows as a table.
    guard let chart = root?.descendant("chart") else { return writer.pages.note(.attachment) }
    guard let figures = chart.descendant("table"), figures.descendant("frame") == nil else {
      return writer.pages.note(.chart)
    }
    try writer.addCallout {
      writer.write(chart.descendant("title")?.text ?? "")
      try read(table: figures)
    }
  }

  private func show(control: Element?) {
    switch control?.name {
    case "checkbox": writer.write(checkBox: control?["current-state"] == "checked")
    case "radio": writer.write(checkBox: control?.isSet("current-selected") == true)
    default: break
    }
    let chosen = control?.children("option").filter { $0.isSet("current-selected") }.compactMap { $0["label"] } ?? []
    let words = [control?["current-value"], control?["label"]].compactMap { $0 } + chosen
    writer.write(words.map { " \($0) " }.joined())
  }

  /// Word's form fields, as LibreOffice keeps them.
  private func show(field: Element) {
    func values(_ name: String) -> [String] { field.elements.filter { $0["name"] == name }.compactMap { $0["value"] } }
    if field["type"]?.hasSuffix("FORMCHECKBOX") == true {
      writer.write(checkBox: values("Checkbox_Checked") == ["true"])
    }
    let chosen = values("Dropdown_Selected").first.flatMap { Int($0) } ?? 0
    writer.write(values("Dropdown_ListEntry").dropFirst(max(chosen, 0)).first ?? "")
  }
}
