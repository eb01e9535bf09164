import PDFWire

/// Turns a page's loose words into paragraphs, list items and table rows, in reading order.
struct PageLayout {
  /// A map or a plot can have more labels than are worth arranging. They are read in the order given.
  private static let mostWords: Int = 12_000

  let height: Float
  /// The lines that run the way most of the page does.
  var rows: [[Fragment]] = []
  /// Running heads and feet that are kept, which belong to no column.
  var heads: [[Fragment]] = []
  var feet: [[Fragment]] = []
  /// Text that runs another way, such as a stamp in the margin. It is read last.
  private var turned: [[Fragment]] = []
  private var unarranged: [Fragment] = []

  init(_ page: PageWords) {
    var lengths = [0, 0, 0, 0]
    var rightToLeft = 0
    for word in page.words {
      lengths[Int(word.turns & 3)] += word.text.utf8.count
      if word.text.utf8.contains(where: { $0 >= 0xD6 }), word.text.cleaned.isRightToLeft == true { rightToLeft += 1 }
    }
    let isMirrored = rightToLeft * 2 > page.words.count
    let directions = (0..<4).filter { lengths[$0] > 0 }.sorted { lengths[$0] > lengths[$1] }
    height = (directions.first ?? 0).isMultiple(of: 2) ? page.height : page.width
    for turns in directions {
      let pieces = Piece.pieces(of: page, turns: UInt8(turns), isMirrored: isMirrored)
      if pieces.count > Self.mostWords {
        unarranged += pieces.map { Fragment([$0], isMirrored: false) }
      } else if turns == directions[0] {
        rows = FragmentFinder.fragments(of: pieces, isMirrored: isMirrored).rows
      } else {
        turned.append(FragmentFinder.fragments(of: pieces, isMirrored: isMirrored))
      }
    }
  }

  func blocks() -> [TextBlock] {
    var body: [TextBlock] = []
    for region in ColumnFinder.regions(of: Array(rows.joined())) {
      var found = Self.blocks(of: region.rows)
      if let (end, start) = Self.brokenParagraph(from: body, into: found) { body[end].append(found.remove(at: start)) }
      body += found
    }
    let sideways = turned.flatMap { fragments in
      fragments.allSatisfy { $0.pieces.count < 4 }
        ? Self.run(of: Array(fragments.rows.joined()), separator: " | ")
        : ColumnFinder.regions(of: fragments).flatMap { Self.blocks(of: $0.rows) }
    }
    let (before, after) = (
      heads.flatMap { Self.run(of: $0, separator: " ") }, feet.flatMap { Self.run(of: $0, separator: " ") }
    )
    return before + body + sideways + Self.run(of: unarranged, separator: " ") + after
  }

  private static func run(of fragments: [Fragment], separator: String) -> [TextBlock] {
    let text = fragments.map(\.text).joined(separator: separator)
    return fragments.isEmpty ? [] : [TextBlock(.paragraph, text: text, from: fragments, isTight: false)]
  }

  private static func blocks(of rows: [[Fragment]]) -> [TextBlock] {
    var rows = rows
    var tables = TableFinder.tables(in: rows)
    // One line with a gap after a number or label is a heading or a list item, not a table.
    tables.removeAll { table in
      let split = table.filter { rows[$0].count > 1 }
      guard split.count == 1, rows[split[0]].count == 2, isLabel(rows[split[0]][0], of: rows[split[0]][1]) else {
        return false
      }
      rows[split[0]] = [Fragment(joining: rows[split[0]])]
      return true
    }
    let paragraphs = ParagraphFinder(rows: rows)
    var blocks: [TextBlock] = []
    var start = 0
    for table in tables {
      blocks += paragraphs.blocks(of: rows[start..<table.lowerBound].map { $0[0] }) + RowFinder.blocks(of: rows[table])
      start = table.upperBound
    }
    return blocks + paragraphs.blocks(of: rows[start...].map { $0[0] })
  }

  private static func isLabel(_ first: Fragment, of second: Fragment) -> Bool {
    let gap = (second.box.left - first.box.right) / second.size
    return gap < 1.2 || (first.pieces.count <= 2 && gap < 6 && !second.isNumber)
  }

  /// The two halves of a paragraph that goes on in the next column, perhaps past footnotes and a figure.
  private static func brokenParagraph(from earlier: [TextBlock], into column: [TextBlock]) -> (end: Int, start: Int)? {
    let start = column.indices.first { index in
      column[index].kind == .paragraph && column[index].text.startsLowercase
        && (index == 0 || ["Figure", "Fig.", "Table"].contains(column[index - 1].text.firstWord))
    }
    guard let start, let end = earlier.suffix(6).lastIndex(where: { $0.size > column[start].size * 0.95 }),
      earlier[end].kind != .row, !earlier[end].text.endsSentence, earlier[end].size < column[start].size * 1.1
    else { return nil }
    return (end, start)
  }
}
