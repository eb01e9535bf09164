import FolioText
import FolioValues

/// Reads an Excel workbook a row at a time, with each cell as it is displayed.
struct XLSXReader {
  private struct Place: Hashable {
    let row: Int
    let column: Int

    init(row: Int, column: Int) { (self.row, self.column) = (row, column) }

    /// From a name such as `B12`.
    init?(_ name: some StringProtocol) {
      let letters = name.utf8.prefix(4).prefix(while: \.isLetter)
      guard (1...3).contains(letters.count), let row = Int32(name.dropFirst(letters.count)) else { return nil }
      self.init(row: Int(row), column: letters.reduce(0) { $0 * 26 + Int($1.lowercased - 0x60) } - 1)
    }
  }

  private let archive: ZipArchive
  private let sheet: SheetWriter
  private let isFrom1904: Bool
  private var styles: [(number: NumberFormat, font: RunFormat)] = []
  /// The shared strings end to end, which takes far less room than an array of them.
  private var strings: [UInt8] = []
  private var stringEnds: [Int] = [0]

  static func read(_ main: OfficePart, _ reading: Reading) throws -> DocumentDetails {
    let workbook = try main.archive.xml(main.name)
    let sheets = workbook?.child("sheets")?.children("sheet") ?? []
    var reader = XLSXReader(
      archive: main.archive, sheet: SheetWriter(reading),
      isFrom1904: workbook?.child("workbookPr")?.isSet("date1904") == true)
    reader.readStyles(try main.archive.xml(main.name(ofType: "styles")))
    try reader.readStrings(main.name(ofType: "sharedStrings"))
    let names = sheets.map { main.name(withID: $0.prefixed("id")) }
    for (entry, name) in zip(sheets, names) {
      guard (entry["state"] ?? "visible") == "visible" else {
        reader.sheet.pages.note(.hiddenPart)
        continue
      }
      guard let name, main.archive.contains(name) else {
        throw FolioError.damaged("A sheet of the workbook is missing.")
      }
      main.archive.onProgress = nil
      let merges = try reader.merges(in: name)
      main.archive.reportProgress(through: names.compactMap { $0 })
      try reader.sheet.startSheet(entry["name"] ?? "")
      try reader.read(OfficePart(name, in: main.archive), merges: merges)
    }
    return try main.details(of: reader.sheet.pages, format: "xlsx")
  }

  private mutating func readStyles(_ root: Element?) {
    let own = (root?.child("numFmts")?.elements ?? []).map {
      ($0.number("numFmtId") ?? 0, NumberFormat($0["formatCode"] ?? ""))
    }
    let formats = Dictionary(own) { $1 }
    let fonts = (root?.child("fonts")?.elements ?? []).map(Self.format)
    styles = (root?.child("cellXfs")?.elements ?? []).map { style in
      let (number, font) = (style.number("numFmtId") ?? 0, style.number("fontId") ?? 0)
      return (
        formats[number] ?? NumberFormat(builtIn: number), fonts.indices.contains(font) ? fonts[font] : RunFormat()
      )
    }
  }

  private static func format(of font: Element) -> RunFormat {
    var format = RunFormat().applying(font)
    format.setFont((font.child("name") ?? font.child("rFont"))?["val"] ?? "")
    return format
  }

  /// A string whose runs have fonts of their own starts with this, and is already as it shows.
  private static let formatted: UInt8 = 1

  private mutating func readStrings(_ name: String) throws {
    var (strings, ends) = (strings, stringEnds)
    func isWanted(_ element: Element) -> Bool { element.name == "si" }
    try archive.forEachElement(in: name, where: isWanted) { item in
      strings += try text(of: item).utf8
      ends.append(strings.count)
    }
    (self.strings, stringEnds) = (strings, ends)
  }

  private func text(of item: Element) throws -> String {
    let runs = item.children("r")
    guard !runs.isEmpty else { return Self.unescaped(item.child("t")?.text ?? "").cleaned }
    let text = try shown(runs.map { ($0.child("t")?.text ?? "", $0.child("rPr").map(Self.format) ?? RunFormat()) })
    return runs.allSatisfy { $0.child("rPr") != nil } ? String(Unicode.Scalar(Self.formatted)) + text : text
  }

  private func shown(_ runs: [(text: String, format: RunFormat)]) throws -> String {
    let writer = BlockWriter(pages: sheet.pages)
    return try BlockWriter.text(
      of: writer.capture { for run in runs { writer.write(Self.unescaped(run.text), run.format) } })
  }

  /// Excel writes a character that XML cannot hold as, for one, `_x000D_`.
  private static func unescaped(_ text: String) -> String {
    guard text.utf8.contains(0x5F), text.contains("_x") else { return text }
    return text.replacing(/_x([0-9A-Fa-f]{4})_/) {
      UInt32($0.1, radix: 16).flatMap(Unicode.Scalar.init).map(String.init) ?? ""
    }
  }

  /// For the first cell of each merged range, the last. The file lists them after the rows.
  private func merges(in name: String) throws -> [Place: Place] {
    guard try archive.holds("mergeCell", in: name) else { return [:] }
    var merges: [Place: Place] = [:]
    func isWanted(_ element: Element) -> Bool { element.name == "mergeCell" }
    try archive.forEachElement(in: name, where: isWanted) { merge in
      let ends = (merge["ref"] ?? "").split(separator: ":").compactMap { Place($0) }
      if ends.count == 2, ends[1].row >= ends[0].row, ends[1].column >= ends[0].column { merges[ends[0]] = ends[1] }
    }
    return merges
  }

  private func read(_ part: OfficePart, merges: [Place: Place]) throws {
    var hidden = [Bool](repeating: false, count: SheetWriter.mostColumns)
    var hiddenBefore: [Int] = []
    var (number, notedColumns) = (0, Set<Int>())
    func isWanted(_ element: Element) -> Bool { element.name == "row" || element.name == "col" }
    try archive.forEachElement(in: part.name, where: isWanted) { element in
      guard element.name == "row" else {
        let (first, last) = (max(element.number("min") ?? 1, 1), min(element.number("max") ?? 0, hidden.count))
        if element.isSet("hidden"), first <= last {
          hidden.replaceSubrange((first - 1)..<last, with: repeatElement(true, count: last - first + 1))
        }
        return
      }
      if hiddenBefore.isEmpty { hiddenBefore = hidden.reduce(into: [0]) { $0.append(($0.last ?? 0) + ($1 ? 1 : 0)) } }
      number = element.number("r") ?? number + 1
      var (cells, column, covered) = ([SheetWriter.Placed](), -1, -1)
      for cell in element.children where cell.name == "c" {
        column = cell["r"].flatMap { Place($0) }?.column ?? column + 1
        guard column < hidden.count, column > covered, let text = try value(of: cell).nonEmpty else { continue }
        if hidden[column] {
          if notedColumns.insert(column).inserted { sheet.pages.note(.hiddenPart) }
          continue
        }
        let end = merges[Place(row: number, column: column)] ?? Place(row: number, column: column)
        covered = end.column
        let width = column == end.column ? 1 : hidden[column...min(end.column, hidden.count - 1)].count { !$0 }
        cells.append(
          (column - hiddenBefore[column], Table.Cell(text: text, columns: width, rows: end.row - number + 1)))
      }
      if element.isSet("hidden") {
        sheet.pages.note(.hiddenPart, count: cells.isEmpty ? 0 : 1)
      } else {
        try sheet.add(row: number, cells)
      }
    }
    try sheet.endSheet()
    try readDrawings(of: part)
  }

  private func readDrawings(of part: OfficePart) throws {
    for name in part.names(ofType: "comments") {
      sheet.pages.note(.comment, count: try archive.xml(name)?.descendants("comment").count ?? 0)
    }
    let writer = BlockWriter(pages: sheet.pages)
    for name in part.names(ofType: "drawing") {
      let drawing = Drawing(part: try OfficePart(name, in: archive), writer: writer)
      try writer.addCallout { try archive.xml(name).map(drawing.read) }
      try writer.endBlock()
    }
  }

  private func value(of cell: Element) throws -> String {
    let style = cell.number("s").flatMap { styles.indices.contains($0) ? styles[$0] : nil } ?? styles.first
    let stored = cell.child("v")?.text ?? ""
    if stored.isEmpty, cell["t"] != "str", cell.child("f") != nil { sheet.pages.note(.formula) }
    let text: String
    switch cell["t"] {
    case "s":
      guard let index = Int(stored), index >= 0, index < stringEnds.count - 1 else { return "" }
      text = String(decoding: strings[stringEnds[index]..<stringEnds[index + 1]], as: UTF8.self)
    case "inlineStr": text = try cell.child("is").map(self.text) ?? ""
    case "b": text = stored.isEmpty ? "" : stored == "0" ? "FALSE" : "TRUE"
    case "str", "e", "d": text = Self.unescaped(stored).cleaned
    default:
      text =
        (Double(stored).map { (style?.number ?? NumberFormat("")).text(of: $0, from1904: isFrom1904) } ?? stored)
        .cleaned
    }
    guard text.utf8.first != Self.formatted else { return text.cleaned }
    guard let font = style?.font, font.isStruck || font.symbolFont != nil else { return text }
    return try shown([(text, font)])
  }
}
