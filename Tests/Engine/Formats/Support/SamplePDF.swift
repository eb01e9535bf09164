import FolioValues

/// Writes small PDFs with text exactly where a test wants it.
struct SamplePDF {
  struct Text {
    let words: String
    var x: Int = 50
    /// Points from the top of the page.
    let y: Int
    var size: Int = 10
    var font: String = "Plain"
  }

  /// In the font `Odd`, A is the fi ligature, B is NUL, C is ESC, and a to e are the first Hebrew letters.
  private static let fonts: String = """
    /Plain << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>
    /Bold << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold >>
    /Code << /Type /Font /Subtype /Type1 /BaseFont /Courier >>
    /Symbol << /Type /Font /Subtype /TrueType /BaseFont /ABCDEF+SymbolMT /Encoding /WinAnsiEncoding >>
    /Wingdings << /Type /Font /Subtype /TrueType /BaseFont /Wingdings-Regular /Encoding /WinAnsiEncoding >>
    /Open << /Type /Font /Subtype /TrueType /BaseFont /ABCDEF+OpenSymbol /Encoding /WinAnsiEncoding \
    /FirstChar 109 /LastChar 111 /Widths [580 0 900] >>
    /Odd << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 3 0 R >>
    """
  private static let oddCodes: String = """
    begincmap 1 begincodespacerange <00> <FF> endcodespacerange
    3 beginbfchar <41> <FB01> <42> <0000> <43> <001B> endbfchar 1 beginbfrange <61> <65> <05D0> endbfrange endcmap
    """

  var catalogue: String = ""
  private var objects: [String] = ["", "", stream(oddCodes)]
  private var pages: [Int] = []

  init(_ pages: [[Text]] = []) {
    for page in pages { addPage(page) }
  }

  init(_ texts: [Text], drawing: String) { addPage(texts, drawing: drawing) }

  static func lines(_ lines: [String], x: Int = 50, y: Int = 150, pitch: Int = 12) -> [Text] {
    lines.enumerated().map { Text(words: $1, x: x, y: y + $0 * pitch) }
  }

  static func row(_ cells: [String], at columns: [Int], y: Int, font: String = "Plain") -> [Text] {
    zip(cells, columns).map { Text(words: $0, x: $1, y: y, font: font) }
  }

  /// A line, in points from the top left corner.
  static func rule(_ x1: Int, _ y1: Int, _ x2: Int, _ y2: Int) -> String {
    "\(x1) \(800 - y1) m \(x2) \(800 - y2) l S\n"
  }

  static func grid(xs: [Int], ys: [Int]) -> String {
    (xs.map { rule($0, ys[0], $0, ys[ys.count - 1]) } + ys.map { rule(xs[0], $0, xs[xs.count - 1], $0) }).joined()
  }

  static func stream(_ content: String, entries: String = "") -> String {
    "<< \(entries) /Length \(content.utf8.count) >>\nstream\n\(content)\nendstream"
  }

  mutating func add(object: String) -> Int {
    objects.append(object)
    return objects.count
  }

  mutating func addPage(_ texts: [Text], drawing: String = "", entries: String = "", forms: String = "") {
    let shown = texts.map { "BT /\($0.font) \($0.size) Tf \($0.x) \(800 - $0.y) Td (\($0.words)) Tj ET\n" }
    let content = add(object: Self.stream(drawing + "\n" + shown.joined()))
    let resources = "/Resources << /Font << \(Self.fonts) >> /XObject << \(forms) >> >>"
    pages.append(
      add(
        object:
          "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents \(content) 0 R \(resources) \(entries) >>"))
  }

  mutating func addScannedPage() {
    addPage([], drawing: "600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI")
  }

  /// A page of forms that each draw the last ten times, which no parser lives to finish.
  mutating func addEndlessPage() {
    var form = add(object: Self.stream("", entries: "/Subtype /Form /BBox [0 0 1 1]"))
    for _ in 0..<12 {
      let entries = "/Subtype /Form /BBox [0 0 1 1] /Resources << /XObject << /F \(form) 0 R >> >>"
      form = add(object: Self.stream(String(repeating: "/F Do ", count: 10), entries: entries))
    }
    addPage([], drawing: "/F Do", forms: "/F \(form) 0 R")
  }

  var bytes: [UInt8] {
    var objects = objects
    objects[0] = "<< /Type /Catalog /Pages 2 0 R \(catalogue) >>"
    objects[1] = "<< /Type /Pages /Count \(pages.count) /Kids [\(pages.map { "\($0) 0 R" }.joined(separator: " "))] >>"
    var (file, table) = ("%PDF-1.4\n", "xref\n0 \(objects.count + 1)\n0000000000 65535 f \n")
    for (index, object) in objects.enumerated() {
      table += ("000000000" + String(file.utf8.count)).suffix(10) + " 00000 n \n"
      file += "\(index + 1) 0 obj\n\(object)\nendobj\n"
    }
    return Array(
      "\(file)\(table)trailer\n<< /Size \(objects.count + 1) /Root 1 0 R >>\nstartxref\n\(file.utf8.count)\n%%EOF\n"
        .utf8)
  }
}
