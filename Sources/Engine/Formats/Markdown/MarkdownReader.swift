import FolioText
import Foundation

/// Reads Markdown as the page that it shows as, after its front matter.
enum MarkdownReader {
  private static let mostFrontMatterLines: Int = 200

  /// True for text with Markdown's headings and at least one more of its marks. Comments in a script have only one.
  static func recognises(_ opening: String) -> Bool {
    let lines = opening.utf8.split { $0 == "\n" || $0 == "\r" }.map { String(decoding: $0, as: UTF8.self) }
    let levels = Set(lines.map(headingLevel)).subtracting([0])
    let hasMarks = lines.contains { $0.hasPrefix("```") || $0.contains("](") || $0.contains("**") || isTableRule($0) }
    return levels.count > 1 || (!levels.isEmpty && hasMarks)
  }

  static func read(_ file: TextFile) throws -> DocumentDetails {
    var (text, hasPageBreaks) = ("", false)
    try file.forEachLine(reportingProgress: true) { line in
      hasPageBreaks = hasPageBreaks || line == TextFile.pageBreak
      text += line == TextFile.pageBreak ? "\n\(CommonMark.formFeed)\n\n" : line.withoutTerminalCodes + "\n"
    }
    let pages = Paginator(file.reading, isEstimating: !hasPageBreaks)
    var fields: [String: String] = [:]
    // The title and author describe the document. Other fields are text that someone may look for.
    for entry in takeFrontMatter(from: &text) {
      let key = String(entry.firstWord.dropLast()).lowercased()
      guard key == "title" || key == "author" else {
        try pages.add(entry, after: .nextLine)
        continue
      }
      fields[key] = entry.dropFirst(key.count + 1).trimmingCharacters(in: CharacterSet(charactersIn: " \"'[]")).nonEmpty
    }
    try HTMLFlow(writer: BlockWriter(pages: pages), reading: file.reading).read(CommonMark.html(of: text))
    var details = try pages.finish(format: "markdown")
    let opening = details.outline.first.flatMap { $0.level == 1 && $0.page == 1 ? $0.title : nil }
    details.title = fields["title"] ?? (details.outline.count { $0.level == 1 } == 1 ? opening : nil)
    details.author = fields["author"]
    details.outline = details.outline.levelled
    return details
  }

  private static func takeFrontMatter(from text: inout String) -> [String] {
    let lines = text.utf8.split(separator: 0x0A, maxSplits: mostFrontMatterLines).prefix(mostFrontMatterLines)
    guard lines.first.map({ $0.starts(with: "---".utf8) }) == true else { return [] }
    let cleaned = lines.map { String(decoding: $0, as: UTF8.self).cleaned }
    guard cleaned.count > 2, cleaned[0] == "---", cleaned[1].firstWord.hasSuffix(":"),
      let end = cleaned.dropFirst().firstIndex(where: { $0 == "---" || $0 == "..." }),
      !lines[..<end].contains(where: { $0.elementsEqual(CommonMark.formFeed.utf8) })
    else { return [] }
    text = String(text[lines[end].endIndex...])
    return Array(cleaned[1..<end])
  }

  /// 0 for a line that is no heading.
  private static func headingLevel(of line: String) -> Int {
    let level = line.utf8.prefix { $0 == "#" }.count
    return level <= 6 && line.utf8.dropFirst(level).first == 0x20 ? level : 0
  }

  private static func isTableRule(_ line: String) -> Bool {
    line.utf8.allSatisfy { "|-: ".utf8.contains($0) } && line.utf8.contains(0x7C) && line.utf8.contains(0x2D)
  }
}
