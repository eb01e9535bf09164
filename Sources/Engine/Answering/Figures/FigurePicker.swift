import FolioCore
import FolioInference
import FolioRetrieval
import FolioText

/// Has a model name an operation and pick its operands. It sees labels and heads, and can name only those that exist.
struct FigurePicker: Sendable {
  private static let none: String = "none of these"
  private static let operations: String = """
    Name the operation that the question asks for.
    look up: one stated figure
    up or down: whether a figure rose or fell
    change: the amount by which a figure rose or fell
    percent change: the same in percent
    difference: between two things
    total: the sum over several years or things
    average: the mean over several years or things
    percentage of: one figure as a percentage of another
    ratio: one figure divided by another
    largest, smallest: which year has the most, or the least
    above, below: which year has more, or less, than a given number
    """
  private static let picking: String = "Choose from the list what the question asks about, and nothing else."

  let model: any LanguageModel
  let question: String

  func operation() async throws -> Operation {
    let names = JSONSchema.choice(Operation.allCases.map(\.rawValue))
    let reply = try await model.fill(["operation": names], told: Self.operations, about: "Question: " + question)
    Trace.note("operation: \(reply["operation"].text)")
    return reply["operation"].string.flatMap(Operation.init) ?? .lookUp
  }

  /// `candidates` are best first. Nil where the model finds no row, or its choice does not suit the operation.
  func answer(_ operation: Operation, from candidates: [TableRow], named: [TableRow]) async throws -> FigureAnswer? {
    let needsTwoRows = operation == .share || operation == .ratio
    let rows = named.count == 1 && !needsTwoRows ? named : try await rows(for: operation, among: candidates)
    guard let first = rows.first else { return nil }
    guard rows.count > 1, operation != .lookUp else {
      let cells = try await cells(of: first, for: operation)
      guard operation == .lookUp else {
        return FigureAnswer(operation, of: cells, in: first, limit: Figure.limit(in: question, about: first))
      }
      return cells.count == 1 ? FigureAnswer(cells[0], of: first) : nil
    }
    guard let head = try await cells(of: first, for: .lookUp).first?.head else { return nil }
    let operands = rows.compactMap { row in
      let same =
        row.cells.first { $0.head == head } ?? row.cells.first { head.year != nil && $0.head.year == head.year }
      return same?.figure.map { Calculation.Operand(name: row.label, figure: $0) }
    }
    guard operands.count == rows.count else { return nil }
    return Calculation(operation, of: operands, subject: head, limit: Figure.limit(in: question, about: first)).map {
      FigureAnswer($0, from: rows.map(\.excerpt))
    }
  }

  /// The same for figures that stand in running text.
  func answer(_ operation: Operation, from context: Context) async throws -> FigureAnswer? {
    let found = context.sentences.flatMap { sentence in
      Figure.all(in: sentence.text).filter { !Query.isYear(sentence.text[bytes: $0.range]) }.map { ($0, sentence) }
    }
    let names = found.map(\.0.text).uniqued()
    guard names.count > 1, !operation.chooses, context.sentences.allSatisfy(\.document.isEnglish) else { return nil }
    let request = "Text:\n\(context.text)\n\nQuestion: \(question)\nWhich figures does the answer need?"
    let picked = try await pick(names, as: Self.slots(for: operation, inText: true), request: request)
    let chosen = picked.compactMap { name in found.first { $0.0.text == name } }
    return Calculation(operation, of: chosen.map { .init(name: "", figure: $0.0) }, subject: "").map {
      FigureAnswer($0, from: chosen.map(\.1).uniqued(by: \.citation))
    }
  }

  private func rows(for operation: Operation, among candidates: [TableRow]) async throws -> [TableRow] {
    let names = candidates.map(\.name).uniqued()
    guard !names.isEmpty else { return [] }
    let picked = try await pick(names, as: Self.slots(for: operation, inText: false), request: request("Rows", names))
    return picked.compactMap { name in candidates.first { $0.name == name } }
  }

  private func cells(of row: TableRow, for operation: Operation) async throws -> [TableRow.Cell] {
    let usable = operation == .lookUp ? row.cells : row.cells.filter { $0.figure != nil }
    if let named = Columns(row: row, question: question).named(for: operation) { return named }
    // Two columns with one head cannot be told apart.
    let heads = usable.map(\.head).filter { head in !head.isEmpty && usable.count { $0.head == head } == 1 }
    guard !heads.isEmpty else { return [] }
    let slots = operation == .lookUp ? ["column"] : operation.takesTwo ? Self.slots(for: operation, inText: true) : []
    return try await pick(heads, as: slots, request: request("Columns", heads)).compactMap { head in
      usable.first { $0.head == head }
    }
  }

  /// What the model fills in. None stands for a list of any length.
  private static func slots(for operation: Operation, inText: Bool) -> [String] {
    switch operation {
    case .share: ["part", "whole"]
    case .ratio: ["numerator", "denominator"]
    case .difference: ["first", "second"]
    case .total, .average: []
    default: inText ? ["earlier", "later"] : ["row"]
    }
  }

  private func request(_ title: String, _ names: [String]) -> String {
    "\(title):\n" + names.map { "- " + $0 }.joined(separator: "\n") + "\n\nQuestion: " + question
  }

  private func pick(_ names: [String], as slots: [String], request: String) async throws -> [String] {
    let choice = JSONSchema.choice(names + [Self.none])
    let fields = slots.isEmpty ? [JSONSchema.Property("needed", .array(of: choice))] : slots.map { .init($0, choice) }
    let reply = try await model.fill(fields, told: Self.picking, about: request)
    let picked = (slots.isEmpty ? reply["needed"].elements : slots.map { reply[$0] }).compactMap(\.string)
    return picked.allSatisfy(names.contains) ? picked.uniqued() : []
  }
}
