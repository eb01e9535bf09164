import PDFWire

/// Turns a page's loose words into paragraphs, list items and tables, in reading order.
struct PageLayout {
  /// A map or a plot can have more labels than are worth arranging. They are read in the order given.
  private static let mostWords: Int = 12_000
  private static let smallestWatermark: Float = 16

  let height: Float
  /// The lines that run the way most of the page does.
  var rows: [[Fragment]] = []
  /// Running heads and feet that are kept, which belong to no column.
  var heads: [[Fragment]] = []
  var feet: [[Fragment]] = []
  /// Text that runs another way, such as a stamp in the margin. It is read last.
  private var turned: [(fragments: [Fragment], rules: Rules)] = []
  private var rules: Rules = Rules()
  private var asides: [TextBlock] = []
  private var unarranged: [Fragment] = []

  init(_ page: PageWords) {
    var lengths = [0, 0, 0, 0]
    var rightToLeft = 0
    for word in page.words where word.traits.isDisjoint(with: [.aside, .field]) {
      lengths[Int(word.turns & 3)] += word.text.utf8.count
      if word.text.utf8.contains(where: { $0 >= 0xD6 }), word.text.cleaned.isRightToLeft == true { rightToLeft += 1 }
    }
    let isMirrored = rightToLeft * 2 > page.words.count
    let directions = (0..<4).filter { lengths[$0] > 0 }.sorted { lengths[$0] > lengths[$1] }
    height = (directions.first ?? 0).isMultiple(of: 2) ? page.height : page.width
    var inTables: Set<Int> = []
    for turns in (directions.isEmpty ? [0] : directions).map(UInt8.init) {
      func upright(_ box: Box) -> Box { Piece.upright(box, turns: turns, on: page, isMirrored: isMirrored) }
      let isMain = Int(turns) == directions.first ?? 0
      var pieces = Piece.pieces(of: page, turns: turns, isMirrored: isMirrored)
      if isMain { Piece.addFields(of: page, turns: turns, isMirrored: isMirrored, to: &pieces) }
      guard pieces.count <= Self.mostWords else {
        unarranged += pieces.map { Fragment([$0], isMirrored: false) }
        continue
      }
      let rules = Rules(page.rules.map(upright), shades: page.shades.map(upright))
      if !isMirrored { StackedFractions.join(in: &pieces, rules: rules) }
      pieces.removeAll { inTables.contains($0.source) }
      let labels =
        isMain ? Piece.sidewaysLines(of: page, across: turns, directions: directions, isMirrored: isMirrored) : []
      let tables = RuledTable.take(
        from: &pieces, sideways: labels.map(\.line), rules: rules, pageHeight: height, isMirrored: isMirrored)
      for label in labels where tables.contains(where: { $0.box.contains(centreOf: label.line.box) }) {
        inTables.formUnion(label.sources)
      }
      let fragments = FragmentFinder.fragments(of: pieces, isMirrored: isMirrored) + tables.flatMap(\.standIns)
      if isMain {
        (rows, self.rules) = (LineNumbers.removed(from: fragments.rows), rules)
      } else {
        turned.append((fragments, rules))
      }
    }
    asides = Self.asides(of: page)
  }

  func blocks() -> [TextBlock] {
    var body: [TextBlock] = []
    var placed: Set<ObjectIdentifier> = []
    for region in ColumnFinder.regions(of: Array(rows.joined())) {
      var found = Self.blocks(of: region, rules: rules, placed: &placed)
      if let (end, start) = Self.brokenParagraph(from: body, into: found) { body[end].append(found.remove(at: start)) }
      body += found
    }
    let sideways = turned.flatMap { fragments, rules in
      fragments.allSatisfy { $0.pieces.count < 4 && $0.table == nil }
        ? Self.run(of: Array(fragments.rows.joined()), as: .margin, separator: " | ")
        : ColumnFinder.regions(of: fragments).flatMap { Self.blocks(of: $0, rules: rules, placed: &placed) }
    }
    let (before, after) = (
      heads.flatMap { Self.run(of: $0, as: .margin) }, feet.flatMap { Self.run(of: $0, as: .margin) }
    )
    return before + body + sideways + Self.run(of: unarranged, as: .paragraph) + asides + after
  }

  private static func run(of fragments: [Fragment], as kind: TextBlock.Kind, separator: String = " ") -> [TextBlock] {
    let text = fragments.map(\.text).joined(separator: separator)
    return fragments.isEmpty ? [] : [TextBlock(kind, text: text, from: fragments, isTight: false)]
  }

  /// Slanted labels are listed together. Anything large among them is a watermark.
  private static func asides(of page: PageWords) -> [TextBlock] {
    let lines = page.words.enumerated().filter { $1.traits.contains(.aside) }.map { index, word in
      Piece(
        text: page.shown(at: index).text, box: word.box, size: word.size, isBold: false, isMonospaced: false,
        source: index)
    }.filter { !$0.text.isEmpty }.map { Fragment([$0], isMirrored: false) }
    return run(of: lines.filter { $0.size < smallestWatermark }, as: .margin, separator: " | ")
      + lines.filter { $0.size >= smallestWatermark }.flatMap { run(of: [$0], as: .watermark) }
  }

  /// A ruled table stands where the first of its stand-ins does.
  private static func blocks(of region: [Fragment], rules: Rules, placed: inout Set<ObjectIdentifier>) -> [TextBlock] {
    var (blocks, text) = ([TextBlock](), [[Fragment]]())
    for row in region.rows {
      for table in row.compactMap(\.table) where placed.insert(ObjectIdentifier(table)).inserted {
        blocks += Self.blocks(of: text, rules: rules) + table.blocks
        text = []
      }
      if case let words = row.filter({ $0.table == nil }), !words.isEmpty { text.append(words) }
    }
    return blocks + Self.blocks(of: text, rules: rules)
  }

  private static func blocks(of rows: [[Fragment]], rules: Rules) -> [TextBlock] {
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
      blocks +=
        paragraphs.blocks(of: rows[start..<table.lowerBound].map { $0[0] })
        + RowFinder.blocks(of: rows[table], rules: rules)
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
      earlier[end].isProse, !earlier[end].text.endsSentence, earlier[end].size < column[start].size * 1.1
    else { return nil }
    return (end, start)
  }
}
