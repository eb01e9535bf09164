import FolioText
import FolioValues

/// A table's rows mean nothing without its head.
extension Excerpt {
  /// A longer line among rows is a note, not the name of a group.
  private static let longestGroupName: Int = 8

  /// The sentences of the table that holds this one, without its head. Nil outside the tables that a reader marked.
  func tableBody(around index: Int) -> Range<Int>? {
    guard let table = page.block(at: sentences[index].range.lowerBound), table.kind == .table else { return nil }
    return indices(overlapping: max(table.head.upperBound, table.range.lowerBound)..<table.range.upperBound).nonEmpty
  }

  func isInTableHead(_ index: Int) -> Bool { tableBody(around: index).map { index < $0.lowerBound } ?? false }

  /// The line above a row that names its group, as a segment's name stands above its sales and costs.
  func group(of index: Int) -> Int? {
    guard sentences[index].isTableRow, let body = tableBody(around: index), body.contains(index),
      let line = body.prefix(upTo: index).last(where: { !sentences[$0].isTableRow })
    else { return nil }
    guard sentences[line].breaks > 0, sentences[line].words <= Self.longestGroupName else { return nil }
    // The group's total closes it.
    let total = text(of: line).contentTerms.union("total".contentTerms)
    let labels = (line + 1..<index).lazy.map { text(of: $0).prefix { $0 != "|" }.lowercased() }
    return labels.contains { $0.contains("total") && $0.contentTerms == total } ? nil : line
  }

  /// The sentence, and for a row also its table's head and its group's name.
  func textInContext(of index: Int) -> String {
    guard tableBody(around: index) != nil else { return text(of: index) }
    return (choosing(index..<index + 1).openings.map { page.text[bytes: $0] } + [text(of: index)]).joined(
      separator: "\n")
  }

  /// The sentence, or a table's row with each cell behind its column's name. That is how a small model, and the
  /// verifier, tell the front tyre's figure from the rear one's.
  func labelledText(of index: Int) -> String {
    let cells = headedCells(of: index).filter { !$0.text.isEmpty }
    guard cells.count > 1, cells.contains(where: { !$0.head.isEmpty }) else { return text(of: index) }
    return cells.map { $0.head.isEmpty ? $0.text : "\($0.head) = \($0.text)" }.joined(separator: "; ") + "."
  }

  /// A row's cells. They have no heads if there are more of them than the header has.
  func headedCells(of index: Int) -> [(head: String, text: String)] {
    let (cells, header) = (Self.cells(of: text(of: index)[...]), headerRows(above: index))
    let fits = header.map(\.count).max() ?? 0 >= cells.count
    return cells.enumerated().map { column, cell in
      let names = header.filter { fits && column < $0.count && !$0[column].isEmpty }.map { $0[column] }
      return (names.uniqued().joined(separator: " "), String(cell))
    }
  }

  private func headerRows(above index: Int) -> [[Substring]] {
    if let body = tableBody(around: index), let table = page.block(at: sentences[index].range.lowerBound) {
      return body.contains(index) ? page.text[bytes: table.header].split(separator: "\n").map(Self.cells) : []
    }
    // Without a reader's word for it, a first row is a header only if it fits, and has no amounts.
    let names = Self.cells(of: page.text[bytes: Chunker.head(ofRow: index, in: sentences, blocks: [])][...])
    let hasAmounts = names.contains {
      $0.first?.isCurrencySymbol == true || $0.contains(",") && !$0.contains(where: \.isLetter)
    }
    return hasAmounts || names.count != Self.cells(of: text(of: index)[...]).count ? [] : [names]
  }

  private static func cells(of row: Substring) -> [Substring] {
    (" " + row).split(separator: " |", omittingEmptySubsequences: false).map { $0.drop { $0 == " " } }
  }
}
