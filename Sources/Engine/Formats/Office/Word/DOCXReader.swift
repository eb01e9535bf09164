import FolioText
import FolioValues

/// Reads a Word document as it shows with its tracked changes accepted.
final class DOCXReader {
  private let main: OfficePart
  private let reading: Reading
  private let writer: BlockWriter
  /// A document within a document is read, but not one within that.
  private let isEmbedded: Bool
  private let styles: DOCXStyles
  private var numbering: DOCXNumbering
  private var footnotes: DOCXNotes
  private var endnotes: DOCXNotes
  private var waitingEndnotes: [(label: String, note: Element)] = []
  /// For each open field, whether its instruction is still being given. Only its result shows.
  private var fields: [Bool] = []
  private var skipsResult: Bool = false
  private var isInNote: Bool = false
  private var previousKind: Block.Kind = .paragraph

  static func read(_ main: OfficePart, _ reading: Reading) throws -> DocumentDetails {
    // Word notes where its pages began when it last saved. Other fonts move them, so they are still estimates.
    let pages = Paginator(reading, isEstimating: try !main.archive.holds("lastRenderedPageBreak", in: main.name))
    pages.isAlwaysApproximate = true
    main.archive.reportProgress(through: [main.name])
    let reader = try DOCXReader(main, reading, writer: BlockWriter(pages: pages), isEmbedded: false)
    try reader.readHeadersAndFooters()
    try reader.readBody()
    return try main.details(of: pages, format: "docx")
  }

  private init(_ main: OfficePart, _ reading: Reading, writer: BlockWriter, isEmbedded: Bool) throws {
    self.main = main
    self.reading = reading
    self.writer = writer
    self.isEmbedded = isEmbedded
    styles = DOCXStyles(try main.archive.xml(main.name(ofType: "styles")))
    numbering = DOCXNumbering(try main.archive.xml(main.name(ofType: "numbering")))
    let settings = try main.archive.xml(main.name(ofType: "settings"))
    footnotes = try DOCXNotes("footnote", of: main, settings: settings)
    endnotes = try DOCXNotes("endnote", of: main, settings: settings)
  }

  /// They stand once, at the foot of the first page.
  private func readHeadersAndFooters() throws {
    var seen: Set<String> = []
    for name in main.names(ofType: "header") + main.names(ofType: "footer") {
      let text = try BlockWriter.text(of: writer.capture { try read(blocks: main.archive.xml(name)?.elements ?? []) })
      guard text.unicodeScalars.contains(where: \.isLetter), seen.insert(text).inserted else { continue }
      writer.pages.addFootnote(text, role: .frontMatter)
    }
  }

  private func readBody() throws {
    try main.archive.forEachElement(in: main.name) {
      $0.name != "document" && $0.name != "body"
    } body: {
      try read(blocks: [$0])
    }
    try writer.endBlock()
    let role = writer.role
    (writer.role, isInNote) = (.footnote, true)
    for (label, note) in waitingEndnotes {
      writer.write(label + (try BlockWriter.text(of: writer.capture { try read(blocks: note.elements) })))
      try writer.endLine()
    }
    writer.role = role
  }

  private func read(blocks: [Element]) throws {
    for block in blocks {
      switch block.name {
      case "p": try read(paragraph: block)
      case "tbl": try read(table: block)
      case "altChunk": try read(embedded: block)
      case "oMath", "oMathPara":
        writer.write(formula: OfficeMath.text(of: block))
        try writer.endBlock()
      case "sdt":
        let role = writer.role
        let properties = block.child("sdtPr")
        if properties?.descendant("docPartGallery")?["val"] == "Table of Contents" { writer.role = .contents }
        if properties?.child("bibliography") != nil { writer.role = .references }
        try read(blocks: block.child("sdtContent")?.elements ?? [])
        writer.role = role
      case "AlternateContent": try read(blocks: block.chosenAlternative)
      case "customXml", "ins", "moveTo": try read(blocks: block.elements)
      default: break
      }
    }
  }

  private func read(paragraph element: Element) throws {
    try reading.stop.check()
    let properties = element.child("pPr")
    let paragraph = styles.paragraph(properties)
    let mark = properties?.child("rPr")
    // With its mark gone, a paragraph runs on into the next, and takes no number.
    let runsOn = mark?.child("del") ?? mark?.child("moveFrom") != nil || styles.run(mark, in: paragraph).isHidden
    let runs = element.children("r").filter { $0.child("t") != nil }.map { styles.run($0.child("rPr"), in: paragraph) }
    let isCode = !runs.isEmpty && runs.allSatisfy(\.isMonospaced)
    let kind: Block.Kind = paragraph.list != nil ? .list : isCode ? .code : .paragraph
    if !writer.hasText, kind == .paragraph || kind != previousKind { try writer.endBlock() }
    let role = writer.role
    (writer.role, writer.kind) = (paragraph.role ?? role, kind)
    if !runsOn { writer.marker = numbering.nextMarker(of: paragraph) }
    try read(inlines: element.elements, in: paragraph)
    if !runsOn {
      if let level = paragraph.headingLevel { try writer.endHeading(level: level) } else { try writer.endLine() }
    }
    (writer.role, writer.kind, writer.marker, previousKind) = (role, .paragraph, "", kind)
  }

  private func read(inlines: [Element], in paragraph: DOCXStyles.Paragraph) throws {
    for element in inlines {
      switch element.name {
      case "pPr", "sdtPr", "sdtEndPr", "del", "moveFrom": break
      case "r": try read(run: element.elements, styles.run(element.child("rPr"), in: paragraph), in: paragraph)
      case "oMath", "oMathPara": writer.write(formula: OfficeMath.text(of: element))
      case "AlternateContent": try read(inlines: element.chosenAlternative, in: paragraph)
      default: try read(inlines: element.elements, in: paragraph)
      }
    }
  }

  private func read(run parts: [Element], _ given: RunFormat, in paragraph: DOCXStyles.Paragraph) throws {
    let isHeading = paragraph.headingLevel != nil
    for part in parts {
      if part.name == "fldChar" { read(field: part, isShown: !given.isHidden) }
      if part.name == "instrText", part.text.cleaned.hasPrefix("EQ ") { writer.pages.note(.equation) }
      guard !given.isHidden, fields.last != true else { continue }
      var format = given
      switch part.name {
      case "t": writer.write(part.text, format)
      case "sym", "symEx":
        format.setFont(part["font"] ?? "")
        let scalar = part["char"].flatMap { UInt32($0, radix: 16) }.flatMap(Unicode.Scalar.init) ?? "\u{FFFD}"
        writer.write(String(scalar), format)
      case "tab", "ptab": writer.write("\t")
      case "noBreakHyphen": writer.write("-", RunFormat(isStruck: format.isStruck, position: format.position))
      case "lastRenderedPageBreak": try writer.mark(.pageBreak, endsText: !isHeading)
      case "br" where part["type"] == "page":
        writer.write(" ")
        try writer.mark(.pageBreak, endsText: !isHeading)
      case "br", "cr": if isHeading { writer.write(" ") } else { try writer.endLine() }
      case "footnoteReference", "endnoteReference": if !format.isStruck { try read(noteAt: part) }
      case "commentReference": writer.pages.note(.comment)
      case "ruby": try read(inlines: part.children("rubyBase"), in: paragraph)
      case "AlternateContent": try read(run: part.chosenAlternative, format, in: paragraph)
      case "drawing", "pict", "object":
        let drawing = Drawing(part: main, writer: writer) { [unowned self] in try read(blocks: $0.elements) }
        try writer.addCallout { try drawing.read(part) }
      default: break
      }
    }
  }

  private func read(field: Element, isShown: Bool) {
    switch field["fldCharType"] {
    case "begin":
      fields.append(true)
      guard isShown, let form = field.child("ffData") else { return }
      if let box = form.child("checkBox") {
        writer.write(checkBox: (box.child("checked") ?? box.child("default"))?.isOn == true)
      } else if let list = form.child("ddList") {
        let chosen = (list.child("result") ?? list.child("default"))?.number("val") ?? 0
        writer.write(list.children("listEntry").dropFirst(max(chosen, 0)).first?["val"] ?? "")
        // Some programs also save the chosen entry as the field's result.
        skipsResult = true
      }
    case "separate" where !fields.isEmpty: fields[fields.count - 1] = skipsResult || fields.dropLast().last == true
    default:
      _ = fields.popLast()
      skipsResult = false
    }
  }

  private func read(noteAt reference: Element) throws {
    guard !isInNote else { return }
    let isFootnote = reference.name == "footnoteReference"
    let (label, note) = isFootnote ? footnotes.take(reference) : endnotes.take(reference)
    if !label.isEmpty { writer.write(" " + label.dropLast()) }
    guard let note else { return }
    guard isFootnote else { return waitingEndnotes.append((label, note)) }
    isInNote = true
    try writer.addFootnote(label) { try read(blocks: note.elements) }
    isInNote = false
  }

  private func read(table: Element) throws {
    var builder = TableBuilder(caption: table.child("tblPr")?.child("tblCaption")?["val"]?.cleaned ?? "")
    // For each column, the cell that a merged one below it belongs to.
    var origins: [Int: (row: Int, cell: Int)] = [:]
    for row in table.unwrapped("tr") where row.child("trPr")?.child("del") == nil {
      builder.rows.append([])
      if row.child("trPr")?.child("tblHeader")?.isOn == true { builder.markHeader() }
      let last = builder.rows.count - 1
      var column = max(row.child("trPr")?.child("gridBefore")?.number("val") ?? 0, 0)
      if column > 0 { builder.append(.init(items: [], columns: column)) }
      var above = origins
      origins = [:]
      for cell in row.unwrapped("tc") {
        let properties = cell.child("tcPr")
        let width = max(properties?.child("gridSpan")?.number("val") ?? 1, 1)
        func continues(_ merge: String) -> Bool { properties?.child(merge).map { $0["val"] != "restart" } ?? false }
        if continues("vMerge"), let origin = above.removeValue(forKey: column) {
          builder.rows[origin.row][origin.cell].rows += 1
          origins[column] = origin
        } else if continues("hMerge"), let left = builder.rows[last].indices.last {
          builder.rows[last][left].columns += width
        } else {
          origins[column] = (last, builder.rows[last].count)
          builder.append(.init(items: try writer.capture { try read(blocks: cell.elements) }, columns: width))
        }
        column += width
      }
    }
    try writer.add(builder)
  }

  private func read(embedded chunk: Element) throws {
    try writer.endBlock()
    guard let name = main.name(withID: chunk["id"]), let bytes = try main.archive.bytes(of: name) else {
      return writer.pages.note(.attachment)
    }
    switch FileKind(head: Array(bytes.prefix(DocumentReader.headLength))) {
    case .zip where !isEmbedded:
      guard let inner = try OfficePart.main(of: main.archive.nested(bytes)),
        inner.name.hasPrefix("word/")
      else { return writer.pages.note(.attachment) }
      try DOCXReader(inner, reading, writer: writer, isEmbedded: true).readBody()
    case .text:
      let text =
        try WebArchive.recognises(bytes)
        ? WebArchive.html(in: bytes) : TextEncoding.text(ofMarkup: bytes, chosen: reading.encoding)
      guard let text else { return writer.pages.note(.attachment) }
      guard name.lowercased().hasSuffix(".txt") else {
        return try HTMLFlow(writer: writer, reading: reading).read(text)
      }
      for line in text.split(whereSeparator: \.isNewline) {
        writer.write(String(line))
        try writer.endLine()
      }
    default: writer.pages.note(.attachment)
    }
  }
}

extension Element {
  /// The rows or cells, also those within a content control.
  fileprivate func unwrapped(_ name: String) -> [Element] {
    children.flatMap {
      $0.name == name ? [$0] : ["sdt", "sdtContent", "customXml"].contains($0.name) ? $0.unwrapped(name) : []
    }
  }
}
