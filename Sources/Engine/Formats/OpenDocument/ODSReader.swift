import FolioText

/// Reads an OpenDocument spreadsheet a row at a time. The file holds each cell as it is displayed.
final class ODSReader {
  private let sheet: SheetWriter
  private let writer: BlockWriter
  private let text: ODFText
  private var isSheetHidden: Bool = false
  private var rowNumber: Int = 1
  private var columns: [(isHidden: Bool, style: String?)] = []
  /// The hidden ones among them, in order.
  private var hiddenColumns: [Int] = []
  private var notedColumns: Set<Int> = []
  /// Text boxes and charts, which follow their sheet's rows.
  private var drawings: [Element] = []

  static func read(_ archive: ZipArchive, _ reading: Reading) throws -> DocumentDetails {
    let reader = ODSReader(archive, reading)
    reader.text.styles.add(try archive.xml("styles.xml")?.child("styles"))
    archive.reportProgress(through: [OpenDocument.content])
    try archive.forEachElement(in: OpenDocument.content) { tag in
      if tag.name == "table" { try reader.start(tag) }
      return ["automatic-styles", "table-column", "table-row", "shapes", "tracked-changes", "dde-links"].contains(
        tag.name)
    } body: {
      try reader.take($0)
    }
    try reader.endSheet()
    return try OpenDocument.details(of: reader.sheet.pages, in: archive, format: "ods")
  }

  private init(_ archive: ZipArchive, _ reading: Reading) {
    sheet = SheetWriter(reading)
    writer = BlockWriter(pages: sheet.pages)
    text = ODFText(archive, writer: writer)
  }

  private func start(_ table: Element) throws {
    try endSheet()
    isSheetHidden =
      text.styles.chain("table", table["style-name"]).last?.child("table-properties")?["display"] == "false"
    (rowNumber, columns, hiddenColumns, notedColumns) = (1, [], [], [])
    if isSheetHidden { sheet.pages.note(.hiddenPart) } else { try sheet.startSheet(table["name"] ?? "") }
  }

  private func endSheet() throws {
    try sheet.endSheet()
    try text.read(blocks: drawings)
    drawings = []
  }

  private func take(_ element: Element) throws {
    switch element.name {
    case "automatic-styles": text.styles.add(element)
    case _ where isSheetHidden: break
    case "shapes": drawings.append(element)
    case "table-column":
      let count = min(Self.repeats(element, "columns"), SheetWriter.mostColumns - columns.count)
      if Self.isHidden(element) { hiddenColumns += columns.count..<(columns.count + count) }
      columns += repeatElement(
        (isHidden: Self.isHidden(element), style: element["default-cell-style-name"]), count: count)
    case "table-row":
      let (cells, count) = (try cells(of: element), Self.repeats(element, "rows"))
      if Self.isHidden(element) {
        sheet.pages.note(.hiddenPart, count: cells.isEmpty ? 0 : count)
      } else if !cells.isEmpty {
        for number in rowNumber..<(rowNumber + count) { try sheet.add(row: number, cells) }
      }
      rowNumber += count
    default: break
    }
  }

  private func cells(of row: Element) throws -> [SheetWriter.Placed] {
    var (cells, next) = ([SheetWriter.Placed](), 0)
    for cell in row.elements {
      let places = next..<min(next + Self.repeats(cell, "columns"), SheetWriter.mostColumns)
      next = places.upperBound
      guard cell.name == "table-cell", let shown = try value(of: cell, in: places.lowerBound).nonEmpty else { continue }
      let (width, height) = (
        max(cell.number("number-columns-spanned") ?? 1, 1), cell.number("number-rows-spanned") ?? 1
      )
      for column in places {
        if column >= columns.count || !columns[column].isHidden {
          let place = shownPlace(of: column)
          cells.append((place, Table.Cell(text: shown, columns: shownPlace(of: column + width) - place, rows: height)))
        } else if notedColumns.insert(column).inserted {
          sheet.pages.note(.hiddenPart)
        }
      }
    }
    return cells
  }

  private func shownPlace(of column: Int) -> Int { column - hiddenColumns.firstIndex(reaching: { $0 >= column }) }

  private func value(of cell: Element, in column: Int) throws -> String {
    let paragraphs = cell.children("p")
    if paragraphs.count < cell.children.count { drawings += cell.elements.filter { $0.name != "p" } }
    guard !paragraphs.isEmpty else {
      // Some programs leave the display to the one that opens the file.
      let stored = ["value", "date-value", "time-value", "boolean-value", "string-value"].compactMap { cell[$0] }.first
      if stored == nil && cell["formula"] != nil { sheet.pages.note(.formula) }
      let share = cell["value-type"] == "percentage" ? stored.flatMap(Double.init) : nil
      return share.map { NumberFormat("").text(of: $0 * 100) + "%" } ?? stored?.cleaned ?? ""
    }
    let style = cell["style-name"] ?? (column < columns.count ? columns[column].style : nil)
    let format = text.styles.format("table-cell", style, within: RunFormat())
    return try BlockWriter.text(of: writer.capture { try text.read(blocks: paragraphs, format) })
  }

  private static func repeats(_ element: Element, _ kind: String) -> Int {
    max(element.number("number-\(kind)-repeated") ?? 1, 1)
  }

  private static func isHidden(_ element: Element) -> Bool { (element["visibility"] ?? "visible") != "visible" }
}
