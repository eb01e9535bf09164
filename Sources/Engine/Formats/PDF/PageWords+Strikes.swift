import FolioText
import PDFWire

extension PageWords {
  /// Marks the struck-out words, for a parser that tells of words and rules but not of letters. A strike runs through
  /// the middle of its words and ends where they do, which a table's rule and a chart's grid line do not.
  mutating func markStruckWords() {
    let level = words.indices.filter { words[$0].turns == 0 && !words[$0].traits.contains(.field) }
      .sorted { words[$0].box.midY < words[$1].box.midY }
    let reach = (level.map { words[$0].box.height }.max() ?? 0) / 5
    for rule in rules where rule.height == 0 {
      let near = level[level.firstIndex(reaching: { words[$0].box.midY >= rule.top - reach })...]
        .prefix { words[$0].box.midY <= rule.top + reach }
      let crossed = near.filter { index in
        let box = words[index].box
        return abs(box.midY - rule.top) < box.height / 5 && box.intersection(rule).width > box.width * 0.7
          && words[index].text.contains { $0.isLetter || $0.isNumber }
      }
      let boxes = crossed.map { words[$0].box }
      guard let first = boxes.first, case let all = boxes.reduce(first, { $0.union($1) }),
        all.left - rule.left < first.height, rule.right - all.right < first.height,
        boxes.reduce(0, { $0 + $1.width }) > rule.width * 0.6
      else { continue }
      for index in crossed { words[index].traits.insert(.struck) }
    }
  }
}
