import FolioText

/// Reads plain text: joins hard-wrapped lines, finds chapter headings, and turns the page at each form feed.
struct PlainTextReader {
  private let survey: TextSurvey
  private let pages: Paginator
  /// The lines since the last blank one, with wrapped ones joined.
  private var lines: [String] = []
  private var spacing: Paginator.Spacing = .blankLine
  private var lastWidth: Int = 0
  private var lastIndent: Int = 0
  private var lastWasRow: Bool = false
  private var fields: [String: String] = [:]
  private var linesSeen: Int = 0

  static func read(_ file: TextFile) throws -> DocumentDetails {
    let survey = try TextSurvey(file)
    try file.reading.limits.check(pages: survey.pageCount)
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
  }

  private mutating func take(_ raw: String) throws {
    if raw == TextFile.pageBreak {
      try endBlock()
      return try pages.turnPage()
    }
    let line = raw.cleaned
    guard !line.isEmpty else { return try endBlock() }
    noteField(line)
    if survey.hasPageTitles && lines.isEmpty && pages.isPageEmpty && TextSurvey.looksLikeTitle(line) {
      return try pages.addHeading(line, level: ChapterTitle.level(of: line) ?? 3)
    }
    if lines.count == 1 && spacing == .blankLine && Self.isUnderline(line, of: lines[0]) {
      return try pages.addHeading(lines.removeLast(), level: line.utf8.first == 0x3D ? 1 : 2)
    }
    let cells = survey.wrapWidth != nil || raw.utf8.contains(9) ? Self.cells(of: raw) : nil
    let indent = raw.utf8.prefix(while: \.isSpace).count
    if cells == nil && continues(line, indent: indent) {
      lines[lines.count - 1].appendWrapped(line)
    } else {
      if lines.count > 2 { try flush() }
      lines.append(cells.map(TableRow.line) ?? line)
    }
    (lastWidth, lastIndent, lastWasRow) = (TextSurvey.width(of: raw), indent, cells != nil)
  }

  private func continues(_ line: String, indent: Int) -> Bool {
    guard let width = survey.wrapWidth, let last = lines.last, !lastWasRow else { return false }
    if line.startsListItem && (last.endsSentence || last.startsListItem || line.firstWord.isBullet) { return false }
    if last.endsSentence && indent > lastIndent + 1 && !last.startsListItem { return false }
    if lines.count == 1 && !line.startsLowercase && ChapterTitle.level(of: last) != nil { return false }
    let nextWord = min(line.firstWord.unicodeScalars.count, 20)
    let reach = line.startsLowercase && !last.endsSentence ? width / 2 : width * 4 / 5
    return lastWidth + 1 + nextWord > reach
  }

  private mutating func endBlock() throws {
    // A heading may have its title on a second line.
    if spacing == .blankLine, lines.count == 2, lines[1].utf8.count < 60, !lines[1].endsSentence,
      ChapterTitle.level(of: lines[0]) != nil, ChapterTitle.level(of: lines[1]) == nil
    {
      lines = [lines.joined(separator: " ")]
    }
    try flush()
    spacing = .blankLine
  }

  private mutating func flush() throws {
    for line in lines.map(survey.vocabulary.mend) {
      let standsOut = spacing == .blankLine || survey.wrapWidth == nil
      if standsOut, let level = ChapterTitle.level(of: line), line.utf8.count > 6 || lines.count == 1 {
        pages.startChapter()
        try pages.addHeading(line, level: level)
      } else {
        try pages.add(line, after: spacing)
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
