import FolioText

/// The columns that a question names for an operation on one row.
struct Columns {
  let row: TableRow
  let question: String

  /// The question's terms that do not go to naming the row.
  private var asked: Set<String> { question.contentTerms.subtracting(row.label.contentTerms) }

  /// None where it is in doubt.
  func named(for operation: Operation) -> [TableRow.Cell] {
    let named = row.cells(namedBy: asked)
    let years = question.years
    guard operation != .lookUp else {
      // The only column will do, unless it is of another year.
      let cells = named.nonEmpty ?? (years.isEmpty || row.cells.allSatisfy { $0.head.year == nil } ? row.cells : [])
      return Set(cells.map(\.text)).count == 1 && years.count < 2 ? [cells[0]] : []
    }
    guard operation != .share, operation != .ratio || years.count == 2 else { return [] }
    let dated = row.cells.filter { $0.figure != nil && $0.head.year != nil }
    // A column of changes or percentages has the same years as the amounts beside it.
    var amounts = dated.filter { ($0.figure?.unit == "%") == (dated[0].figure?.unit == "%") }
    // Beside the ends of two years there may be the start of one.
    let series = Dictionary(grouping: amounts) { $0.head.replacing(String($0.head.year ?? 0), with: "") }.values
      .filter { $0.count > 1 }
    if series.count == 1, Set(amounts.map(\.head.year)).count < amounts.count { amounts = series[0] }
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

  /// Where there is doubt, the cells that a model may choose for each operand: within a year that the question names,
  /// as among its quarters. None where two columns have one head, since the model could not tell them apart.
  func open(for operation: Operation) -> [(name: String, cells: [TableRow.Cell])] {
    let (years, cells) = (question.years.sorted(), row.cells.filter { $0.figure != nil })
    guard Set(cells.map(\.head)).count == cells.count, cells.allSatisfy({ !$0.head.isEmpty }) else { return [] }
    let asked = asked
    func dated(_ year: Int) -> [TableRow.Cell] { cells.filter { $0.head.year == year } }
    func likeliest(_ year: Int) -> (name: String, cells: [TableRow.Cell]) {
      func naming(_ cell: TableRow.Cell) -> Int { cell.head.contentTerms.intersection(asked).count }
      let most = dated(year).map(naming).max()
      return (String(year), dated(year).filter { naming($0) == most })
    }
    let named = row.cells(namedBy: asked)
      .filter { $0.head.year == years.first }
    let isUndated = cells.allSatisfy { $0.head.year == nil }
    let slots: [(name: String, cells: [TableRow.Cell])] =
      switch (operation, years.count) {
      case (.lookUp, ...1): [("column", isUndated ? cells : years.flatMap(dated))]
      case (.lookUp, _), (.share, _), (_, 0): []
      case (_, 1) where operation.isChange:
        named.count == 2 && named.count < dated(years[0]).count
          ? ["from", "to"].map { ($0, named) } : [years[0] - 1, years[0]].map(likeliest)
      case (_, 1): []
      default:
        (operation.takesTwo || !spans(years[0], years[years.count - 1])
          ? years : Array(years[0]...years[years.count - 1])).map(likeliest)
      }
    return slots.contains(where: \.cells.isEmpty) ? [] : slots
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
