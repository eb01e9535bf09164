import FolioText

/// What Word, Excel and PowerPoint draw alike: shapes with text, tables, SmartArt, charts and pictures.
struct Drawing {
  let part: OfficePart
  let writer: BlockWriter
  /// Reads a text box of Word's, which holds Word's own paragraphs.
  var readTextBox: (Element) throws -> Void = { _ in }

  func read(_ element: Element) throws {
    switch element.name {
    case "txbxContent": try readTextBox(element)
    case "txBody": try read(text: element)
    case "tbl": try read(table: element)
    case "relIds": try read(diagram: part.xml(withID: element["dm"]))
    case "chart":
      guard let table = try part.xml(withID: element["id"]).flatMap(Chart.table) else {
        return writer.pages.note(.chart)
      }
      try writer.add(table)
    case "textpath":
      writer.write(element["string"] ?? "")
      try writer.endBlock()
    case "OLEObject", "oleObj":
      let program = element["ProgID"] ?? element["progId"] ?? ""
      writer.pages.note(program.hasPrefix("Equation") ? .equation : .attachment)
    case "pic" where element.descendant("videoFile") ?? element.descendant("audioFile") != nil:
      writer.pages.note(.recording)
    case "pic", "imagedata", "contentPart": writer.pages.note(.picture)
    case "AlternateContent": for child in element.chosenAlternative { try read(child) }
    default:
      let properties = element.child("docPr") ?? element.elements.first?.child("cNvPr")
      guard properties?.isSet("hidden") != true else { return }
      // An embedded object comes with a picture of itself.
      for child in element.child("OLEObject").map({ [$0] }) ?? element.elements { try read(child) }
    }
  }

  /// `hasBullets` is for a slide's body, whose paragraphs have them unless they say otherwise.
  func read(text body: Element, hasBullets: Bool = false) throws {
    var counts: [Int: Int] = [:]
    for paragraph in body.children("p") where !paragraph.text.utf8.allSatisfy(\.isSpace) {
      let properties = paragraph.child("pPr")
      let level = properties?.number("lvl") ?? 0
      counts = counts.filter { $0.key < level || ($0.key == level && properties?.child("buAutoNum") != nil) }
      if let numbering = properties?.child("buAutoNum") {
        counts[level] = counts[level].map { $0 + 1 } ?? numbering.number("startAt") ?? 1
        writer.marker = Self.marker(counts[level] ?? 1, scheme: numbering["type"] ?? "")
      } else if properties?.child("buChar") != nil || (hasBullets && properties?.child("buNone") == nil) {
        writer.marker = "• "
      }
      writer.kind = writer.marker.isEmpty ? .paragraph : .list
      try read(runs: paragraph.elements)
      try writer.endLine()
      (writer.marker, writer.kind) = ("", .paragraph)
    }
    try writer.endBlock()
  }

  private func read(runs: [Element]) throws {
    for run in runs {
      switch run.name {
      case "r", "fld":
        var format = RunFormat()
        let properties = run.child("rPr")
        format.isStruck = ["sngStrike", "dblStrike"].contains(properties?["strike"])
        let shift = properties?["baseline"].flatMap { Double($0.prefix { $0 != "%" }) } ?? 0
        format.position = shift > 0 ? .raised : shift < 0 ? .lowered : .normal
        let text = run.child("t")?.text ?? ""
        let isSymbol = text.unicodeScalars.allSatisfy { (0xF000...0xF0FF).contains($0.value) }
        if let font = ((isSymbol ? properties?.child("sym") : nil) ?? properties?.child("latin"))?["typeface"] {
          format.setFont(font)
        }
        writer.write(text, format)
      case "br": try writer.endLine()
      case "m": writer.write(formula: OfficeMath.text(of: run))
      case "AlternateContent": try read(runs: run.chosenAlternative)
      default: break
      }
    }
  }

  /// A scheme is such as `alphaLcParenR`.
  private static func marker(_ number: Int, scheme: String) -> String {
    let samples = ["alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"]
    let text = ListNumber(sample: samples[String(scheme.prefix(7))] ?? "1", repeats: true).text(of: number)
    if scheme.hasSuffix("ParenBoth") { return "(\(text)) " }
    return text + (scheme.hasSuffix("ParenR") ? ") " : scheme.hasSuffix("Plain") ? " " : ". ")
  }

  private func read(table: Element) throws {
    var builder = TableBuilder()
    for row in table.children("tr") {
      builder.rows.append([])
      for cell in row.children("tc") where !cell.isSet("hMerge") && !cell.isSet("vMerge") {
        let items = try writer.capture { try cell.child("txBody").map { try read(text: $0) } }
        builder.append(.init(items: items, columns: cell.number("gridSpan") ?? 1, rows: cell.number("rowSpan") ?? 1))
      }
    }
    try writer.add(builder)
  }

  /// SmartArt's points, each before those under it.
  private func read(diagram: Element?) throws {
    guard let points = diagram?.child("ptLst")?.children("pt") else { return writer.pages.note(.picture) }
    let links = (diagram?.child("cxnLst")?.children("cxn") ?? []).filter { ($0["type"] ?? "parOf") == "parOf" }
    let under = Dictionary(grouping: links.sorted { $0.number("srcOrd") ?? 0 < $1.number("srcOrd") ?? 0 }) {
      $0["srcId"]
    }
    var unread = Dictionary(points.map { ($0["modelId"], $0) }) { first, _ in first }
    var waiting = (points.filter { $0["type"] == "doc" } + points).map { $0["modelId"] }.reversed() as [String?]
    while let id = waiting.popLast() {
      guard let point = unread.removeValue(forKey: id) else { continue }
      waiting += (under[id] ?? []).map { $0["destId"] }.reversed()
      guard let body = point.child("t") else { continue }
      let text = try BlockWriter.text(of: writer.capture { try read(text: body) })
      writer.write(text.isEmpty ? "" : "• " + text)
      try writer.endLine()
    }
    try writer.endBlock()
  }
}
