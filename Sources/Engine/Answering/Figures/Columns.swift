import FolioText

/// The columns that a question names for an operation on one row, where its words leave no doubt.
struct Columns {
  let row: TableRow
  let question: String

  /// None where it is in doubt.
  func named(for operation: Operation) -> [TableRow.Cell] {
    let named = row.cells(namedBy: question.contentTerms.subtracting(row.label.contentTerms))
    let years = Set(Word.split(question).compactMap { $0.text.year })
    guard operation != .lookUp else {
      // The only column will do, unless it is of another year.
      let cells = named.nonEmpty ?? (years.isEmpty || row.cells.allSatisfy { $0.head.year == nil } ? row.cells : [])
      return Set(cells.map(\.text)).count == 1 && years.count < 2 ? [cells[0]] : []
    }
    guard operation != .share, operation != .ratio || years.count == 2 else { return [] }
    let dated = row.cells.filter { $0.figure != nil && $0.head.year != nil }
    // A column of changes or percentages has the same years as the amounts beside it.
    let amounts = dated.filter { ($0.figure?.unit == "%") == (dated[0].figure?.unit == "%") }
    guard Set(amounts.map(\.head.year)).count == amounts.count, amounts.count > 1 else {
      let figures = named.filter { $0.figure != nil }
      return figures.count == 2 && (operation.isChange ? Set(figures.map(\.head.year)).count == 2 : true)
        ? figures : []
    }
    let wanted: Set<Int>
    if let first = years.min(), let last = years.max() {
      guard first != last || operation.isChange else { return [] }
      wanted =
        first == last
        ? [last - 1, last] : operation.takesTwo || !spans(first, last) ? years : Set(first...last)
    } else {
      let all = amounts.compactMap(\.head.year).sorted()
      wanted = Set(operation.takesTwo ? Array(all.suffix(2)) : all)
    }
    let cells = amounts.filter { $0.head.year.map(wanted.contains) == true }
    // The table lacks a year that the question needs, and no other column can stand in for it.
    return cells.count == wanted.count ? cells : []
  }

  /// "2017 to 2019" and "2017–2019" include 2018.
  private func spans(_ first: Int, _ last: Int) -> Bool {
    let words = Word.split(question)
    guard let start = words.first(where: { $0.text.year == first }),
      let end = words.last(where: { $0.text.year == last }),
      start.range.upperBound < end.range.lowerBound
    else { return false }
    let between = question[bytes: start.range.upperBound..<end.range.lowerBound]
    return between.contains(" to ") || between.contains { "-–".contains($0) }
  }
}
