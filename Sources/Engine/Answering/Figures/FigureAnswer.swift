import FolioText

/// An answer that code took from cells, or worked out from them.
struct FigureAnswer: Sendable {
  let quote: Quote
  let short: String
  /// Nil where a cell is the answer as it stands.
  let calculation: Calculation?

  /// Without the unit, which a table may leave out.
  private var result: String { calculation?.working ?? Figure.all(in: short).first?.value.description ?? short }

  init(_ cell: TableRow.Cell, of row: TableRow) {
    (quote, short, calculation) = (Quote(excerpts: [row.excerpt], key: cell.text), cell.answer, nil)
  }

  init(_ calculation: Calculation, from excerpts: [Excerpt]) {
    (quote, short, self.calculation) = (Quote(excerpts: excerpts), calculation.short, calculation)
  }

  /// Nil if they differ: rows that fit as well and say otherwise leave it open.
  init?(agreedAmong answers: [FigureAnswer]) {
    guard Set(answers.map(\.result)).count == 1 else { return nil }
    self = answers.max { $0.short.count < $1.short.count } ?? answers[0]
  }

  /// One for each result that is given most often. A report repeats its own figures, and gives a restatement once.
  static func commonest(of answers: [FigureAnswer], borneOutBy others: [FigureAnswer] = []) -> [FigureAnswer] {
    let counts = Dictionary(grouping: answers + others, by: \.result).mapValues(\.count)
    let most = answers.compactMap { counts[$0.result] }.max()
    return answers.map(\.result).uniqued().filter { counts[$0] == most }.compactMap { result in
      FigureAnswer(agreedAmong: answers.filter { $0.result == result })
    }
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
  /// The amount that a sentence gives, if it gives just one that the question does not. A date is none.
  static func only(in sentence: String, besides question: String) -> Figure? {
    let (asked, words) = (Set(all(in: question).map(\.value)), Word.split(sentence))
    let given = all(in: sentence).filter { figure in
      let next = words.first { $0.range.lowerBound >= figure.range.upperBound }
      let isDate = sentence[bytes: figure.range].year != nil || figure.unit == nil && next?.text.year != nil
      return !asked.contains(figure.value) && !isDate && sentence[bytes: figure.range].first?.isNumber == true
    }
    return given.count == 1 ? given[0] : nil
  }

  /// The amount in "Which year was it under 500?"
  static func limit(in question: String, about row: TableRow) -> Figure? {
    let known = row.name.contentTerms.union(row.cells.flatMap(\.head.contentTerms))
    return all(in: question).last {
      question[bytes: $0.range].year == nil && question[bytes: $0.range].contentTerms.isDisjoint(with: known)
    }
  }
}
