import FolioCore
import FolioRetrieval
import FolioText

/// Finds the cell that a question names, with no language model. It gives none unless the row's label is in the
/// question, and the table accounts for the question's other words: the change in sales is not the sales.
struct CellLookup {
  /// The least share of a label's terms that the question must have.
  private static let leastOfLabel: Double = 0.75
  /// The embedder matches each word that the table lacks to one of these. It must be this similar.
  private static let leastSimilarity: Double = 0.6
  private static let meanings: [(word: String, operation: Operation)] = [
    ("amount", .lookUp), ("value", .lookUp), ("year", .lookUp), ("company", .lookUp), ("get", .lookUp),
    ("larger", .largest), ("highest", .largest), ("more", .largest), ("smaller", .smallest), ("lowest", .smallest),
    ("less", .smallest), ("change", .change), ("increase", .change), ("decrease", .change), ("percentage", .share),
    ("difference", .difference), ("total", .total), ("average", .average), ("ratio", .ratio),
  ]

  let question: String
  /// The rows whose labels the question names best.
  let rows: [TableRow]
  private let asked: Set<String>

  init(_ question: String, among all: [TableRow]) {
    let asked = question.contentTerms
    let named = all.compactMap { row -> (row: TableRow, terms: Set<String>)? in
      // Brackets hold a footnote's number or a unit.
      let label = String(row.label.prefix { $0 != "(" }).contentTerms.nonEmpty ?? row.label.contentTerms
      let share = Double(label.intersection(asked).count) / Double(max(label.count, 1))
      return share >= Self.leastOfLabel ? (row, row.name.contentTerms.intersection(asked)) : nil
    }
    rows = named.filter { own in !named.contains { own.terms.isStrictSubset(of: $0.terms) } }.map(\.row)
    (self.question, self.asked) = (question, asked)
  }

  /// `similarity` compares each of its first words with each of its second, and is nil without an embedder.
  func answer(similarity: ([String], [String]) async throws -> [[Double]]?) async throws -> FigureAnswer? {
    var found: [FigureAnswer] = []
    var operations: [[String]: Operation?] = [:]
    for row in rows {
      let limit = Figure.limit(in: question, about: row)
      let cells = row.cells(namedBy: asked.subtracting(row.label.contentTerms))
      let known = row.name.contentTerms.union(row.setting)
      let others = Word.split(question).filter { word in
        !StopWords.contains(word.text) && !known.contains(Analyzer.stem(word.text))
          && (limit.map { word.range != $0.range && Units.scale(word.text, ofMoney: false) == nil } ?? true)
      }
      .map(\.text)
      if operations[others] == nil { operations[others] = .some(try await Self.operation(meantBy: others, similarity)) }
      switch operations[others] ?? nil {
      case .lookUp? where limit == nil:
        let named = row.cells.count == 1 ? row.cells : cells
        if named.count == 1 { found.append(FigureAnswer(named[0], of: row)) }
      case let operation? where operation.chooses && Word.split(question).contains { $0.text == "which" }:
        let bounded: Operation = operation == .largest ? .above : .below
        let among = cells.count > 1 ? cells : row.cells.filter { $0.head.year != nil }
        guard Set(among.map(\.head.year)).count == among.count else { continue }
        found += [FigureAnswer(limit == nil ? operation : bounded, of: among, in: row, limit: limit)].compactMap(\.self)
      default: continue
      }
    }
    // Rows that fit as well and say otherwise leave it open.
    let values = Set(found.map { Figure.all(in: $0.short).first?.value.description ?? $0.short })
    return values.count == 1 ? found.first : nil
  }

  private static func operation(
    meantBy words: [String], _ similarity: ([String], [String]) async throws -> [[Double]]?
  ) async throws -> Operation? {
    guard !words.isEmpty else { return .lookUp }
    guard let cosines = try await similarity(words, meanings.map(\.word)) else { return nil }
    var meant: Set<Operation> = []
    for row in cosines {
      guard let best = row.indices.max(by: { row[$0] < row[$1] }), row[best] >= leastSimilarity else { return nil }
      meant.insert(meanings[best].operation)
    }
    meant.remove(.lookUp)
    return meant.count > 1 ? nil : meant.first ?? .lookUp
  }
}
