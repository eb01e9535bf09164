import FolioText
import FolioValues

/// Reads plain text: joins hard-wrapped lines, finds chapter headings, and turns the page at each form feed.
struct PlainTextReader {
  private struct Line {
    var text: String
    /// Kept only by a line that stands as it was typed.
    var indent: String = ""
  }

  /// A longer line is a paragraph, whose indentation says nothing.
  private static let longestCodeLine: Int = 132
  private static let mostHeldRows: Int = 1000

  private let survey: TextSurvey
  private let pages: Paginator
  /// The lines since the last blank one, with wrapped ones joined.
  private var lines: [Line] = []
  /// The lines set in columns that came last.
  private var rows: [[String]] = []
  private var isInTable: Bool = false
  private var role: Block.Role
  private var spacing: Paginator.Spacing = .blankLine
  private var lastWidth: Int = 0
  private var lastIndent: Int = 0
  private var fields: [String: String] = [:]
  private var linesSeen: Int = 0

  static func read(_ file: TextFile) throws -> DocumentDetails {
    let survey = try TextSurvey(file)
    let pages = Paginator(file.reading, isEstimating: survey.pageCount == 1)
    var reader = PlainTextReader(survey: survey, pages: pages)
    try file.forEachLine(reportingProgress: true) { try reader.take($0) }
    try reader.endBlock()
    var details = try pages.finish(format: "text")
    details.outline = details.outline.withoutContentsList(bodyOffsets: pages.bodyOffsets + [pages.bodyLength]).levelled
    (details.title, details.author) = (reader.fields["Title:"], reader.fields["Author:"])
    return details
  }

  private init(survey: TextSurvey, pages: Paginator) {
    self.survey = survey
    self.pages = pages
    role = survey.hasLicence ? .frontMatter : .body
  }

  private mutating func take(_ raw: String) throws {
    if raw == TextFile.pageBreak {
      try endBlock()
      return try pages.turnPage()
    }
    let line = raw.cleaned
    guard !line.isEmpty else { return try endBlock() }
    noteField(line)
    if survey.hasLicence, let isStart = TextSurvey.licenceMark(line) {
      try endBlock()
      try pages.add(line, role: .frontMatter)
      role = isStart ? .body : .frontMatter
      return
    }
    if survey.hasPageTitles && lines.isEmpty && pages.isPageEmpty && TextSurvey.looksLikeTitle(line) {
      return try pages.addHeading(line, level: ChapterTitle.level(of: line) ?? 3)
    }
    if lines.count == 1 && spacing == .blankLine && Self.isUnderline(line, of: lines[0].text) {
      return try pages.addHeading(lines.removeLast().text, level: line.utf8.first == 0x3D ? 1 : 2)
    }
    let cells = survey.wrapWidth != nil || raw.utf8.contains(9) ? Self.cells(of: raw) : nil
    let indent = raw.utf8.prefix(while: \.isSpace).count
    if let cells {
      try flush()
      rows.append(cells)
      if rows.count >= Self.mostHeldRows { try flushRows() }
    } else if continues(line, indent: indent) {
      lines[lines.count - 1].text.appendWrapped(line)
      lines[lines.count - 1].indent = ""
    } else if rows.isEmpty || !line.utf8.allSatisfy({ "-=+| ".utf8.contains($0) }) {
      try endTable()
      if lines.count > 2 { try flush() }
      let kept =
        indent > 0 && raw.utf8.count <= Self.longestCodeLine ? raw.cleanedKeepingIndent.prefix { $0 == " " } : ""
      lines.append(Line(text: line, indent: String(kept)))
    }
    (lastWidth, lastIndent) = (TextSurvey.width(of: raw), indent)
  }

  private mutating func flushRows() throws {
    var table = Table(rows: rows.map { Self.joiningSigns($0).map { Table.Cell(text: $0) } })
    if !isInTable { table.findHead() }
    let (head, body) = table.written()
    if !isInTable { pages.startTable(head, role: role) }
    for row in body { try pages.addRow(row) }
    (rows, isInTable, spacing) = ([], true, .blankLine)
  }

  private mutating func endTable() throws {
    if rows.count == 1 && !isInTable {
      lines.append(Line(text: TableRow.line(of: rows.removeLast())))
    } else if !rows.isEmpty {
      try flushRows()
    }
    if isInTable { try pages.endTable() }
    isInTable = false
  }

  private func continues(_ line: String, indent: Int) -> Bool {
    guard let width = survey.wrapWidth, let last = lines.last?.text else { return false }
    if line.startsListItem && (last.endsSentence || last.startsListItem || line.firstWord.isBullet) { return false }
    if last.endsSentence && indent > lastIndent + 1 && !last.startsListItem { return false }
    if lines.count == 1 && !line.startsLowercase && ChapterTitle.level(of: last) != nil { return false }
    let nextWord = min(line.firstWord.unicodeScalars.count, 20)
    let reach = line.startsLowercase && !last.endsSentence ? width / 2 : width * 4 / 5
    return lastWidth + 1 + nextWord > reach
  }

  private mutating func endBlock() throws {
    try endTable()
    // A heading may have its title on a second line.
    if spacing == .blankLine, lines.count == 2, lines[1].text.utf8.count < 60, !lines[1].text.endsSentence,
      ChapterTitle.level(of: lines[0].text) != nil, ChapterTitle.level(of: lines[1].text) == nil
    {
      lines = [Line(text: lines.map(\.text).joined(separator: " "))]
    }
    try flush()
    spacing = .blankLine
  }

  private mutating func flush() throws {
    for (line, indent) in lines.map({ (survey.vocabulary.mend($0.text), $0.indent) }) {
      let standsOut = spacing == .blankLine || survey.wrapWidth == nil
      if standsOut, let level = ChapterTitle.level(of: line), line.utf8.count > 6 || lines.count == 1 {
        pages.startChapter()
        try pages.addHeading(line, level: level, role: role)
      } else {
        try pages.add(indent + line, role: role, after: spacing)
      }
      spacing = .nextLine
    }
    lines.removeAll()
  }

  /// Electronic texts often open with "Title:" and "Author:" lines.
  private mutating func noteField(_ line: String) {
    linesSeen += 1
    guard linesSeen < 25, line.utf8.count < 200, ["Title:", "Author:"].contains(line.firstWord) else { return }
    fields[line.firstWord] = fields[line.firstWord] ?? String(line.dropFirst(line.firstWord.count)).cleaned.nonEmpty
  }

  private static func isUnderline(_ line: String, of title: String) -> Bool {
    guard let mark = line.utf8.first, mark == "=" || mark == "-", line.utf8.count >= 3 else { return false }
    return line.utf8.allSatisfy { $0 == mark } && abs(line.utf8.count - title.unicodeScalars.count) <= 3
  }

  private static func joiningSigns(_ cells: [String]) -> [String] {
    cells.reduce(into: []) { joined, cell in
      if let last = joined.last, TableRow.belongTogether(last, cell) {
        joined[joined.count - 1] += cell
      } else {
        joined.append(cell)
      }
    }
  }

  /// The cells of a line that is set in columns with tabs or runs of spaces.
  private static func cells(of raw: String) -> [String]? {
    var (cells, cell, gap): ([String], [UInt8], Int) = ([], [], 0)
    for byte in raw.utf8 {
      if gap >= 3 && !byte.isSpace, let text = String(decoding: cell, as: UTF8.self).cleaned.nonEmpty {
        cells.append(text)
        cell.removeAll()
      }
      gap = byte == "\t" ? gap + 3 : byte == " " ? gap + 1 : 0
      cell.append(byte)
    }
    guard let first = cells.first, cells.count > 1 || !(first.isBullet || first.isEnumerator || first.endsSentence)
    else { return nil }
    return cells + [String(decoding: cell, as: UTF8.self).cleaned]
  }
}
