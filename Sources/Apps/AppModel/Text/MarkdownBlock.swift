import Foundation

/// A block of Markdown. SwiftUI's `Text` draws what is inside one, and not the blocks themselves.
public struct MarkdownBlock: Sendable, Hashable, Identifiable {
  /// How a block is drawn.
  public enum Kind: Sendable {
    case paragraph, heading, item, quote, code, rule
  }

  /// Its place, which stays the same as more text streams in.
  public let id: Int
  /// How it is drawn.
  public let kind: Kind
  /// Its words, with inline Markdown unless it is code.
  public internal(set) var text: String
  /// A heading's level from 1, or a list item's depth from 0.
  public var level: Int = 0
  /// What stands before a list item.
  public var marker: String = ""
  /// True for a document's own words, in which nothing is Markdown.
  public var isLiteral: Bool = false
  /// Its sentences, if it is part of an answer with citations.
  public internal(set) var claims: [Claim] = []

  /// Any prefix of a text is read sensibly, as a reply comes piece by piece. A table is kept in columns, as code.
  public static func all(in markdown: String) -> [MarkdownBlock] {
    var blocks: [MarkdownBlock] = []
    var (isFenced, continues) = (false, false)
    func add(_ kind: Kind, _ text: some StringProtocol, level: Int = 0, marker: String = "") {
      if continues, blocks.last?.kind == kind, [.paragraph, .quote, .code].contains(kind) {
        blocks[blocks.count - 1].text += "\n" + text
      } else {
        blocks.append(MarkdownBlock(id: blocks.count, kind: kind, text: String(text), level: level, marker: marker))
      }
      continues = true
    }
    for whole in markdown.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) {
      let line = whole.drop(while: \.isWhitespace)
      let (word, rest) = (line.prefix { $0 != " " }, line.drop { $0 != " " }.dropFirst())
      if line.hasPrefix("```") {
        (isFenced, continues) = (!isFenced, false)
      } else if isFenced || line.hasPrefix("|") {
        add(.code, whole)
      } else if line.isEmpty {
        continues = false
      } else if line.count >= 3, Set(line).count == 1, "-*_".contains(line.prefix(1)) {
        add(.rule, "")
      } else if word.count <= 6, word.allSatisfy({ $0 == "#" }) {
        add(.heading, rest, level: word.count)
      } else if line.hasPrefix(">") {
        add(.quote, line.dropFirst().drop { $0 == " " })
      } else if let (marker, text) = item(word, rest) {
        add(.item, text, level: min((whole.count - line.count) / 2, 4), marker: marker)
      } else {
        add(.paragraph, line)
      }
    }
    return blocks
  }

  private static func item(_ word: Substring, _ rest: Substring) -> (String, Substring)? {
    if (2...4).contains(word.count), ".)".contains(word.suffix(1)), word.dropLast().allSatisfy(\.isNumber) {
      return (String(word), rest)
    }
    guard ["-", "*", "+"].contains(word) else { return nil }
    return ["[ ] ": "☐", "[x] ": "☑"][rest.prefix(4).lowercased()].map { ($0, rest.dropFirst(4)) } ?? ("•", rest)
  }
}
