import PDFWire

/// Joins the wrapped lines of one column into paragraphs and list items.
struct ParagraphFinder {
  private let column: Box
  /// The usual distance between the lines of a paragraph, in ems.
  private let leading: Float

  init(rows: [[Fragment]]) {
    column = Array(rows.joined()).bounds
    let wrapped = zip(rows, rows.dropFirst()).filter { $0.count == 1 && $1.count == 1 && $0[0].runsOn(into: $1[0]) }
    let pitches = wrapped.map { Self.pitch($0[0], $1[0]) }.filter { $0 > 0.8 && $0 < 2.6 }.sorted()
    leading = pitches.isEmpty ? 1.3 : pitches[pitches.count / 2]
  }

  func blocks(of lines: [Fragment]) -> [TextBlock] {
    var blocks: [TextBlock] = []
    var firstLines: [Fragment] = []
    for (index, line) in lines.enumerated() {
      let isItem = line.startsItem
      var block = TextBlock(isItem ? .item : .paragraph, text: line.text, from: [line], isTight: false)
      if let last = blocks.last {
        let previous = lines[index - 1]
        let isFull = isFull(index - 1, of: lines)
        if !(line.startsNote && !previous.runsOn(into: line)
          && (previous.text.endsSentence || firstLines.last?.startsNote == true)),
          continues(last, endingIn: previous, with: line, isFull: isFull, isItem: isItem)
        {
          blocks[blocks.count - 1].append(block)
          continue
        }
        let isClose = Self.pitch(previous, line) < leading * 1.15 && Self.haveOneSize(previous, line)
        block.isTight = isItem ? last.kind == .item || isClose : isClose && last.lineCount == 1 && !isFull
      }
      blocks.append(block)
      firstLines.append(line)
    }
    indentCode(in: &blocks, firstLines: firstLines)
    return blocks
  }

  /// Lines in a typewriter's face that were not wrapped keep their indentation.
  private func indentCode(in blocks: inout [TextBlock], firstLines lines: [Fragment]) {
    for run in blocks.indices.split(whereSeparator: { !lines[$0].isMonospaced || blocks[$0].lineCount > 1 })
    where run.count > 1 {
      let left = run.map { lines[$0].box.left }.min() ?? 0
      for index in run {
        let first = lines[index].pieces[0]
        let advance = max(first.box.width / Float(max(first.text.unicodeScalars.count, 1)), 1)
        let indent = Int(min((lines[index].box.left - left) / advance, 80).rounded())
        blocks[index].kind = .code
        blocks[index].text = String(repeating: " ", count: indent) + blocks[index].text
        blocks[index].isTight =
          index > run.lowerBound && Self.pitch(lines[index - 1], lines[index]) < max(leading * 1.15, 1.7)
      }
    }
  }

  private func continues(_ block: TextBlock, endingIn last: Fragment, with line: Fragment, isFull: Bool, isItem: Bool)
    -> Bool
  {
    let pitch = Self.pitch(last, line)
    let isWrapped =
      isFull && last.pieces.count > 4 && !last.text.utf8.contains(where: "={}_".utf8.contains)
      && (line.box.left < last.box.left + line.size || block.kind == .item)
    let isCode = last.isMonospaced && line.isMonospaced && !isWrapped
    guard Self.haveOneSize(last, line), last.overlapsAcross(line.box), !isCode
    else { return false }
    let isClose = pitch < max(leading * 1.15, 1.3)
    if last.runsOn(into: line) && !isItem {
      let isCased = line.text.startsLowercase
      return isCased ? isClose || (isFull && pitch < 2.6) : isClose && isFull
    }
    guard isClose, last.box.left - line.box.left < max(line.size * 8, line.box.width / 2) else { return false }
    if isItem {
      // A sentence can wrap just before "12." or "(a)".
      return isFull && block.kind != .item && !line.text.firstWord.isBullet && !last.text.endsSentence && !last.isBold
        && abs(line.box.left - last.box.left) < line.size * 0.2 && last.text.utf8.last?.isLetter == true
    }
    if block.isBold ? !line.pieces[0].isBold : line.isBold && last.text.endsSentence { return false }
    let indent = (line.box.left - last.box.left) / line.size
    let isCentred = abs(line.box.midX - last.box.midX) < line.size * 0.3
    // A unit note under a table's title.
    if block.isBold && isCentred && line.text.hasPrefix("(") && line.text.hasSuffix(")") { return false }
    if last.text.endsSentence && !isCentred {
      if indent > 0.7 && (block.kind != .item || block.lineCount > 1) { return false }
      if indent < -0.7 && block.lineCount > 1 { return false }
    }
    return isFull
  }

  /// True when the next line's first word would not have fitted on this one.
  private func isFull(_ index: Int, of lines: [Fragment]) -> Bool {
    let (line, next) = (lines[index], lines[index + 1])
    let word = next.text.unicodeScalars.first?.isUnspaced == true ? next.size * 2 : next.pieces[0].box.width
    let reach = line.box.right + word + line.size
    let inset = abs(line.box.midX - column.midX) < line.size ? line.box.left - column.left : 0
    if reach + inset > column.right - column.width * 0.04 {
      return line.pieces.count > 1 || line.box.width > line.size * 9
    }
    // Text beside a picture or in a box has a margin of its own, which its neighbours show.
    let near = lines[max(index - 3, 0)..<min(index + 4, lines.count)].filter {
      abs($0.midY - line.midY) < line.size * leading * 3.3 && Self.haveOneSize($0, line)
    }
    let isProse = zip(near, near.dropFirst()).contains { $0.runsOn(into: $1) }
    return isProse && line.box.width > line.size * 9 && reach > near.bounds.right
  }

  private static func pitch(_ first: Fragment, _ second: Fragment) -> Float { (second.midY - first.midY) / second.size }

  private static func haveOneSize(_ first: Fragment, _ second: Fragment) -> Bool {
    abs(first.size - second.size) < first.size * (first.runsOn(into: second) ? 0.25 : 0.1)
  }
}
