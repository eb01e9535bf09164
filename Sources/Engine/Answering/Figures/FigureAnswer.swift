/// An answer that code took from cells, or worked out from them.
struct FigureAnswer: Sendable {
  let quote: Quote
  let short: String
  /// Nil where a cell is the answer as it stands.
  let calculation: Calculation?

  init(_ cell: TableRow.Cell, of row: TableRow) {
    (quote, short, calculation) = (Quote(excerpts: [row.excerpt], key: cell.text), cell.answer, nil)
  }

  init(_ calculation: Calculation, from excerpts: [Excerpt]) {
    (quote, short, self.calculation) = (Quote(excerpts: excerpts), calculation.short, calculation)
  }

  /// Nil if they differ: rows that fit as well and say otherwise leave it open.
  init?(agreedAmong answers: [FigureAnswer]) {
    let values = Set(answers.map { Figure.all(in: $0.short).first?.value.description ?? $0.short })
    guard values.count == 1 else { return nil }
    self = answers.max { $0.short.count < $1.short.count } ?? answers[0]
  }

  /// An operation on some cells of one row.
  init?(_ operation: Operation, of cells: [TableRow.Cell], in row: TableRow, limit: Figure?) {
    let operands = cells.compactMap { cell in cell.figure.map { Calculation.Operand(name: cell.head, figure: $0) } }
    guard operands.count == cells.count,
      let calculation = Calculation(operation, of: operands, subject: row.name, limit: limit)
    else { return nil }
    self.init(calculation, from: [row.excerpt])
  }
}

extension Figure {
  /// The amount in "Which year was it under 500?"
  static func limit(in question: String, about row: TableRow) -> Figure? {
    let known = row.name.contentTerms.union(row.cells.flatMap(\.head.contentTerms))
    return all(in: question).last {
      question[bytes: $0.range].year == nil && question[bytes: $0.range].contentTerms.isDisjoint(with: known)
    }
  }
}
