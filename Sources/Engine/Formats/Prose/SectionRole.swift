import FolioText
import FolioValues

/// The role that a heading gives the text under it, where no markup says.
struct SectionRole {
  private static let titles: [Block.Role: Set<String>] = [
    .contents: [
      "contents", "table of contents", "index", "inhalt", "inhaltsverzeichnis", "sommaire", "table des matières",
      "índice", "indice", "содержание", "оглавление", "目录", "目次",
    ],
    .references: [
      "references", "bibliography", "works cited", "literature cited", "literaturverzeichnis", "bibliographie",
      "références", "bibliografía", "bibliografia", "referencias", "список литературы", "参考文献",
    ],
  ]
  /// No entry of a table of contents is this long.
  private static let longestEntry: Int = 200

  private var role: Block.Role = .body
  /// How many more lines without a year may be the rest of a reference.
  private var undated: Int = 0

  mutating func enter(_ title: String) { (role, undated) = (Self.role(under: title), 0) }

  private static func role(under title: String) -> Block.Role {
    guard title.utf8.count < 60 else { return .body }
    let words = String(title.lowercased().drop { !$0.isLetter }.filter { $0 != "." && $0 != ":" })
    return titles.first { $0.value.contains(words) }?.key ?? .body
  }

  /// A box has contents too, and a program references, so the text must also look the part.
  mutating func role(of line: String) -> Block.Role {
    // In small capitals, a paper's heading is set no larger than its text.
    if line.utf8.count < 60, line == line.uppercased(), Self.role(under: line) == .references {
      enter(line)
      return role
    }
    switch role {
    case .contents:
      if line.utf8.count > Self.longestEntry { role = .body }
      return line.utf8.last?.isDigit == true || ChapterTitle.level(of: line) != nil ? role : .body
    case .references:
      undated = line.utf8.split { !$0.isDigit }.contains { $0.count == 4 } ? 2 : undated - 1
      return undated == 2 || undated > 0 && line.utf8.count < Self.longestEntry ? role : .body
    default: return .body
    }
  }
}
