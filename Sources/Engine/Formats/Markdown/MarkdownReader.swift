import FolioText
import Foundation

/// Reads Markdown's blocks: headings, paragraphs, lists, quotes, tables, code and front matter.
struct MarkdownReader {
  private let pages: Paginator
  private var paragraph: String = ""
  private var paragraphLines: Int = 0
  private var spacing: Paginator.Spacing = .blankLine
  private var isItem: Bool = false
  private var isInTable: Bool = false
  private var isInComment: Bool = false
  private var fence: [UInt8]?
  private var frontMatter: [String]?
  private var isFirstLine: Bool = true
  private var fields: [String: String] = [:]

  /// True for text with Markdown's headings and at least one more of its marks. Comments in a script have only one.
  static func recognises(_ opening: String) -> Bool {
    let lines = opening.utf8.split { $0 == "\n" || $0 == "\r" }.map { String(decoding: $0, as: UTF8.self) }
    let levels = Set(lines.compactMap { heading(in: $0)?.level })
    let hasMarks = lines.contains { $0.hasPrefix("```") || $0.contains("](") || $0.contains("**") || isTableRule($0) }
    return levels.count > 1 || (!levels.isEmpty && hasMarks)
  }

  static func read(_ file: TextFile) throws -> DocumentDetails {
    var hasPageBreaks = false
    try file.forEachPiece(reportingProgress: false) { hasPageBreaks = hasPageBreaks || $0.utf8.contains(0x0C) }
    var reader = MarkdownReader(pages: Paginator(file.reading, isEstimating: !hasPageBreaks))
    try file.forEachLine(reportingProgress: true) { try reader.take($0) }
    try reader.abandonFrontMatter()
    try reader.endBlock()
    var details = try reader.pages.finish(format: "markdown")
    let opening = details.outline.first.flatMap { $0.level == 1 && $0.page == 1 ? $0.title : nil }
    details.title = reader.fields["title"] ?? (details.outline.count { $0.level == 1 } == 1 ? opening : nil)
    details.author = reader.fields["author"]
    details.outline = details.outline.levelled
    return details
  }

  private init(pages: Paginator) { self.pages = pages }

  private mutating func take(_ raw: String) throws {
    if raw == TextFile.pageBreak {
      try abandonFrontMatter()
      try endBlock()
      return try pages.turnPage()
    }
    var line = raw.cleaned
    if try takeFrontMatter(line) { return }
    if let fence {
      guard line.utf8.starts(with: fence), line.utf8.allSatisfy({ $0 == fence[0] }) else { return try addLine(line) }
      self.fence = nil
      return try endBlock()
    }
    if isInComment || line.hasPrefix("<!--") {
      let end = line.utf8.firstRange(of: "-->".utf8)
      isInComment = end == nil
      line = end.map { String(line[$0.upperBound...]).cleaned } ?? ""
    }
    if line.utf8.first == 0x3E { line = String(decoding: line.utf8.drop { $0 == ">" || $0 == " " }, as: UTF8.self) }
    guard let first = line.utf8.first else { return try endBlock() }
    try takeBlockLine(line, first: first, endsInBreak: raw.hasSuffix("  ") || line.utf8.last == 0x5C)
  }

  private mutating func takeBlockLine(_ line: String, first: UInt8, endsInBreak: Bool) throws {
    let run = line.utf8.prefix { $0 == first }
    let isOneMark = line.utf8.allSatisfy { $0 == first || $0 == " " }
    if run.count >= 3 && (first == "~" || (first == "`" && !line.utf8.dropFirst(run.count).contains(first))) {
      try endBlock()
      fence = Array(run)
    } else if let (level, title) = Self.heading(in: line) {
      try endBlock()
      try pages.addHeading(MarkdownInline.plainText(of: title), level: level)
    } else if isOneMark && (first == "=" || first == "-") && run.count > 1 && !paragraph.isEmpty && !isItem {
      try pages.addHeading(MarkdownInline.plainText(of: paragraph), level: first == "=" ? 1 : 2)
      (paragraph, paragraphLines) = ("", 0)
    } else if isOneMark && line.utf8.count >= 3 && "-*_".utf8.contains(first) {
      try endBlock()
    } else if Self.isTableRule(line) {
      let header = paragraph
      (paragraph, paragraphLines, isInTable) = ("", 0, true)
      try addRow(header)
    } else if (isInTable || first == "|") && line.utf8.contains(0x7C) {
      if !paragraph.isEmpty { try endBlock() }
      try addRow(line)
    } else if !(paragraph.isEmpty && Self.isLinkDefinition(line)) {
      try addProse(line, endsInBreak: endsInBreak)
    }
  }

  private mutating func addProse(_ line: String, endsInBreak: Bool) throws {
    var line = line.utf8.last == 0x5C ? String(line.unicodeScalars.dropLast()) : line
    let marker = line.firstWord
    if line.startsListItem && (marker.isBullet || isItem || paragraph.isEmpty || marker.hasPrefix("1")) {
      try endParagraph()
      isItem = true
      if marker.isBullet { line = "•" + String(line.unicodeScalars.dropFirst()) }
    }
    paragraph.appendWrapped(line)
    paragraphLines += 1
    if endsInBreak || paragraphLines > 1000 { try endParagraph() }
  }

  private mutating func addRow(_ line: String) throws {
    let cells = line.replacingOccurrences(of: "\\|", with: "&#124;").utf8.split(separator: 0x7C)
    let texts = cells.map { MarkdownInline.plainText(of: String(decoding: $0, as: UTF8.self)) }
    try addLine(TableRow.line(of: texts))
  }

  private mutating func addLine(_ line: String) throws {
    try pages.add(line, after: spacing)
    if !line.isEmpty { spacing = .nextLine }
  }

  private mutating func endParagraph() throws {
    // Markdown is not hyphenated, so a hyphen at a line's end is a real one.
    let bytes = paragraph.utf8.map { $0 == Vocabulary.breakMark ? 0x2D : $0 }
    try addLine(MarkdownInline.plainText(of: String(decoding: bytes, as: UTF8.self)))
    (paragraph, paragraphLines) = ("", 0)
  }

  private mutating func endBlock() throws {
    try endParagraph()
    (spacing, isItem, isInTable) = (.blankLine, false, false)
  }

  private mutating func takeFrontMatter(_ line: String) throws -> Bool {
    if isFirstLine && !line.isEmpty {
      isFirstLine = false
      frontMatter = line == "---" ? [] : nil
      return frontMatter != nil
    }
    guard let held = frontMatter else { return false }
    if line == "---" || line == "..." {
      frontMatter = nil
      for entry in held { try takeField(entry) }
      try endBlock()
    } else if held.count < 200 && (!held.isEmpty || line.firstWord.hasSuffix(":")) {
      frontMatter?.append(line)
    } else {
      try abandonFrontMatter()
      return false
    }
    return true
  }

  /// The title and author describe the document. Other fields are text that someone may look for.
  private mutating func takeField(_ entry: String) throws {
    let key = String(entry.firstWord.dropLast()).lowercased()
    guard key == "title" || key == "author" else { return try addLine(entry) }
    fields[key] = entry.dropFirst(key.count + 1).trimmingCharacters(in: CharacterSet(charactersIn: " \"'[]")).nonEmpty
  }

  /// What looked like front matter was a rule and ordinary text.
  private mutating func abandonFrontMatter() throws {
    for line in frontMatter.take() ?? [] { try take(line) }
  }

  private static func heading(in line: String) -> (level: Int, title: String)? {
    let level = line.utf8.prefix { $0 == "#" }.count
    guard (1...6).contains(level), line.utf8.dropFirst(level).first == 0x20 else { return nil }
    let title = line.utf8.dropFirst(level)
    let closing = title.reversed().prefix { $0 == "#" }.count
    return (
      level, String(decoding: title.dropLast(closing).last == 0x20 ? title.dropLast(closing) : title, as: UTF8.self)
    )
  }

  private static func isTableRule(_ line: String) -> Bool {
    line.utf8.allSatisfy { "|-: ".utf8.contains($0) } && line.utf8.contains(0x7C) && line.utf8.contains(0x2D)
  }

  private static func isLinkDefinition(_ line: String) -> Bool {
    guard line.utf8.first == 0x5B, !line.hasPrefix("[^"), line.firstWord.hasSuffix("]:") else { return false }
    return line.utf8.split(separator: 0x20).dropFirst().first?.contains { $0 == "/" || $0 == "#" } ?? false
  }
}
