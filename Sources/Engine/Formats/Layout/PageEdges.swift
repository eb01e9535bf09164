import PDFWire

/// The lines at the top and bottom of a page, which may be running heads and feet or hold its number.
struct PageEdges {
  /// A number that may be the page's own, with what is printed before it, as in `A-3`.
  struct Printed: Hashable {
    let prefix: String
    let isRoman: Bool
    /// The physical number less the printed one: the same on every page of a run.
    let offset: Int

    func label(onPage page: Int) -> String? {
      page > offset ? prefix + Numeral(value: page - offset, isRoman: isRoman).text : nil
    }
  }

  struct Line {
    let row: Int
    let midY: Float
    let isInMargin: Bool
    /// The line's text by fragment.
    let texts: [String]
    /// Each number, with the line's other words.
    let numbers: [(printed: Printed, fragment: Int, rest: String)]
  }

  /// The share of the page's height in which heads and feet stand.
  private static let margin: Float = 0.14
  private static let mostLines: Int = 3
  private static let pageWords: Set<String> = [
    "page", "page:", "p.", "of", "seite", "von", "página", "de", "sur", "-", "–", "—", "|", "/",
  ]

  /// From the edge inwards.
  let top: [Line]
  let bottom: [Line]

  init(_ layout: PageLayout, number: Int) {
    let bodySize = Array(layout.rows.joined()).usualSize
    func line(_ row: Int) -> Line {
      let fragments = layout.rows[row]
      let place = fragments[0].midY / max(layout.height, 1)
      return Line(
        row: row, midY: fragments[0].midY, isInMargin: place < Self.margin || place > 1 - Self.margin,
        texts: fragments.map(\.text), numbers: Self.numbers(in: fragments, page: number, bodySize: bodySize))
    }
    // More fragments than a left, a middle and a right make a table's row.
    func isShort(_ row: Int) -> Bool { layout.rows[row].count <= 3 && layout.rows[row].allSatisfy { $0.table == nil } }
    top = layout.rows.indices.prefix(Self.mostLines).prefix(while: isShort).map(line)
    bottom = layout.rows.indices.reversed().prefix(Self.mostLines).prefix(while: isShort).map(line)
  }

  var lines: [Line] { top + bottom }

  private static func numbers(in row: [Fragment], page: Int, bodySize: Float) -> [(Printed, Int, String)] {
    let ends = row.flatMap { $0.pieces.prefix(3) + $0.pieces.suffix(3) }
    guard
      ends.contains(where: {
        $0.text.utf8.contains(where: \.isDigit) || $0.text.utf8.allSatisfy("ivxlIVXL".utf8.contains)
      })
    else { return [] }
    let words = row.map { $0.text.utf8.split(separator: 0x20).map { String(decoding: $0, as: UTF8.self) } }
    var found: [(Printed, Int, String)] = []
    for (index, fragment) in row.enumerated() {
      let plain = words[index].indices.filter { !pageWords.contains(words[index][$0].lowercased()) }
      let isAlone =
        plain.count == 1 || (plain.count == 2 && words[index].count > 2 && Numeral(words[index][plain[1]]) != nil)
      // "Chapter 2" and "Step 3" can follow the pages too.
      guard let first = plain.first, let last = plain.last,
        isAlone || (fragment.size < bodySize * 1.1 && plain.count > 2) || fragment.size < bodySize * 0.95
      else { continue }
      for place in isAlone ? [first] : [first, plain.dropLast().last ?? first, last] {
        guard let printed = printed(words[index][place], page: page) else { continue }
        var rest = words
        if isAlone { rest[index] = [] } else { rest[index].remove(at: place) }
        found.append((printed, index, rest.joined().joined(separator: " ")))
      }
    }
    return found
  }

  private static func printed(_ word: String, page: Int) -> Printed? {
    guard word.utf8.count <= 9 else { return nil }
    let parts = word.split(separator: "/").first?.split { "-–[]".contains($0) } ?? []
    guard (1...2).contains(parts.count), let numeral = Numeral(parts[parts.count - 1]) else { return nil }
    guard !numeral.isRoman || numeral.value < 60, parts.count == 1 || parts[0].utf8.count <= 3 else { return nil }
    return Printed(
      prefix: parts.count == 2 ? parts[0] + "-" : "", isRoman: numeral.isRoman, offset: page - numeral.value)
  }
}
