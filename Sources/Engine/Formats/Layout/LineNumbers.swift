import PDFWire

/// The numbers beside the lines of a manuscript, a bill or a pleading. A table's first column can count too, but
/// its sentences do not run on from one number to the next.
enum LineNumbers {
  private struct Number {
    let value: Int
    let fragment: Fragment
    let row: Int
    let line: Fragment?
  }

  static func removed(from rows: [[Fragment]]) -> [[Fragment]] {
    var columns: [[Number]] = []
    for (index, row) in rows.enumerated() {
      for (place, fragment) in row.enumerated() where fragment.pieces.count == 1 {
        let text = fragment.pieces[0].text
        guard text.utf8.count <= 5, text.utf8.allSatisfy(\.isDigit), let value = Int(text) else { continue }
        let number = Number(
          value: value, fragment: fragment, row: index, line: row.dropFirst(place + 1).first ?? row[..<place].last)
        if let column = columns.firstIndex(where: { $0[$0.count - 1].fragment.overlapsAcross(fragment.box) }) {
          columns[column].append(number)
        } else {
          columns.append([number])
        }
      }
    }
    let found = Set(columns.flatMap { numbering(in: $0, rows: rows) }.map { ObjectIdentifier($0.fragment) })
    return found.isEmpty
      ? rows : rows.map { $0.filter { !found.contains(ObjectIdentifier($0)) } }.filter { !$0.isEmpty }
  }

  private static func numbering(in column: [Number], rows: [[Fragment]]) -> [Number] {
    guard column.count >= 3 else { return [] }
    for step in [1, 5, 10] {
      let counted = column.indices.filter { index in
        (index > 0 && column[index].value - column[index - 1].value == step)
          || (index + 1 < column.count && column[index + 1].value - column[index].value == step)
      }.map { column[$0] }
      guard counted.count >= 3, counted.count * 5 >= column.count * 3 else { continue }
      let (first, last) = (counted[0], counted[counted.count - 1])
      // Nothing else stands in a margin.
      let strip = counted.map(\.fragment).bounds
      let others = rows[first.row...last.row].joined().count { $0.overlapsAcross(strip) } - counted.count
      guard others * 10 <= counted.count else { continue }
      if step == 1 ? countsEveryLine(counted) : countsLines(counted, by: step) { return counted }
    }
    return []
  }

  private static func countsEveryLine(_ numbers: [Number]) -> Bool {
    let lines = numbers.compactMap(\.line).filter { !$0.isNumber }
    let pairs = zip(numbers, numbers.dropFirst())
    // A ruler down the whole margin takes no notice of the lines.
    let pitches = pairs.map { $1.fragment.midY - $0.fragment.midY }.sorted()
    if numbers.count >= 20, numbers.count(where: { $0.line == nil }) * 5 > numbers.count,
      pitches[pitches.count * 9 / 10] - pitches[0] < 2
    {
      return true
    }
    let widest = lines.map(\.box.width).max() ?? 0
    let wrapped = pairs.count { above, below in
      guard let first = above.line, let second = below.line else { return false }
      return first.pieces.count >= 5 && first.box.width > widest * 0.8 && first.runsOn(into: second)
    }
    return wrapped >= 2 && wrapped * 4 >= numbers.count
  }

  private static func countsLines(_ numbers: [Number], by step: Int) -> Bool {
    zip(numbers, numbers.dropFirst()).allSatisfy { $1.row - $0.row >= step - 1 }
      && numbers.count(where: { $0.line?.pieces.count ?? 0 >= 4 }) * 2 > numbers.count
  }
}
