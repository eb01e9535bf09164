import FolioText
import FolioValues

/// The text and blocks of the page that is being filled.
struct PageText {
  /// A longer line before a table is prose, not its caption.
  private static let longestCaption: Int = 160

  private(set) var text: String = ""
  private(set) var blocks: [Block] = []

  var isEmpty: Bool { text.isEmpty }
  /// Where a new block would start.
  var nextOffset: Int { text.isEmpty ? 0 : text.utf8.count + 2 }

  mutating func append(_ line: String, as kind: Block.Kind, role: Block.Role, after spacing: Paginator.Spacing) {
    if !text.isEmpty { text += spacing == .nextLine ? "\n" : "\n\n" }
    let start = text.utf8.count
    text += line
    if spacing == .nextLine, let last = blocks.last, last.kind == kind, last.role == role {
      blocks[blocks.count - 1].range = last.range.lowerBound..<text.utf8.count
    } else {
      blocks.append(Block(kind, role: role, range: start..<text.utf8.count))
    }
  }

  /// Opens a table with its head and its first row on this page.
  mutating func appendTable(_ head: Table.Head, row: String, role: Block.Role) {
    let start = nextOffset
    text += (text.isEmpty ? "" : "\n\n") + (head.lines + [row]).joined(separator: "\n")
    blocks.append(head.block(at: start..<text.utf8.count, role: role))
  }

  /// Takes back the last paragraph, if it starts at `earliest` or later and reads as a table's caption or unit note.
  mutating func takeCaption(from earliest: Int) -> String? {
    guard let last = blocks.last, last.kind == .paragraph, last.range.lowerBound >= earliest,
      last.range.count <= Self.longestCaption, case let line = text[bytes: last.range], !line.utf8.contains(0x0A)
    else { return nil }
    let isNumbered = line.split(separator: " ").dropFirst().first.map {
      $0.first?.isNumber == true && !$0.allSatisfy(\.isNumber)
    }
    let namesScale = ["thousands", "millions", "billions"].contains(where: line.lowercased().contains)
    guard !line.endsSentence || line.hasSuffix(":") || line.hasPrefix("(") || isNumbered == true || namesScale else {
      return nil
    }
    blocks.removeLast()
    text = text[bytes: 0..<(blocks.last?.range.upperBound ?? 0)]
    return line
  }
}
