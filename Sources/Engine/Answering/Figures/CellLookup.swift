import FolioCore
import FolioRetrieval
import FolioText

/// Finds the cell that a question names, with no language model. It gives none unless the row's label is in the
/// question, and the table accounts for the question's other words: the change in sales is not the sales.
struct CellLookup {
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
    let named = all.filter { $0.isNamed(by: asked) }.map { (row: $0, terms: $0.name.contentTerms.intersection(asked)) }
    rows = named.filter { own in !named.contains { own.terms.isStrictSubset(of: $0.terms) } }.map(\.row)
    (self.question, self.asked) = (question, asked)
  }

  /// `similarity` compares each of its first words with each of its second, and is nil without an embedder.
  func answer(similarity: ([String], [String]) async throws -> [[Double]]?) async throws -> FigureAnswer? {
    var found: [FigureAnswer] = []
    var meanings: [String: Operation?] = [:]
    for row in rows {
      let limit = Figure.limit(in: question, about: row)
      let cells = row.cells(namedBy: asked.subtracting(row.label.contentTerms))
      let named = cells.reduce(row.name.contentTerms) { $0.union($1.head.contentTerms) }
      let others = words(besides: limit).filter { !named.contains(Analyzer.stem($0)) }
      if let unknown = others.filter({ meanings[$0] == nil }).nonEmpty {
        let cosines = try await similarity(unknown, Self.meanings.map(\.word))
        for (index, word) in unknown.enumerated() {
          meanings[word] = .some(cosines.flatMap { Self.meaning($0[index]) })
        }
      }
      // A word that asks for no operation must at least be in the table.
      let meant = Set(others.map { (meanings[$0] ?? nil) ?? (row.setting.contains(Analyzer.stem($0)) ? .lookUp : nil) })
      let operations = meant.subtracting([.lookUp])
      guard operations.count <= 1 else { continue }
      switch operations.first ?? .lookUp {
      case .lookUp? where limit == nil:
        found += Columns(row: row, question: question).named(for: .lookUp).map { FigureAnswer($0, of: row) }
      case let operation? where operation.chooses && Word.split(question).contains { $0.text == "which" }:
        let bounded: Operation = operation == .largest ? .above : .below
        let among = cells.count > 1 ? cells : row.cells.filter { $0.head.year != nil }
        guard Set(among.map(\.head.year)).count == among.count else { continue }
        found += [FigureAnswer(limit == nil ? operation : bounded, of: among, in: row, limit: limit)].compactMap(\.self)
      default: continue
      }
    }
    return FigureAnswer(agreedAmong: found)
  }

  /// Without the limit, and without letters that are part of a number, as in "FY2019".
  private func words(besides limit: Figure?) -> [String] {
    let words = Word.split(question)
    return words.filter { word in
      !StopWords.contains(word.text) && !words.contains { $0.isNumber && $0.range.lowerBound == word.range.upperBound }
        && (limit.map { word.range != $0.range && Units.scale(word.text, ofMoney: false) == nil } ?? true)
    }
    .map(\.text)
  }

  private static func meaning(_ cosines: [Double]) -> Operation? {
    cosines.indices.filter { cosines[$0] >= leastSimilarity }.max { cosines[$0] < cosines[$1] }.map {
      meanings[$0].operation
    }
  }
}
