import FolioCore
import FolioInference
import FolioText

/// Has a model name an operation and pick its rows. It sees only labels, and can name only those that exist.
///
/// A small model always picks something. So its row must be one that the question or the plan's search names, and
/// the columns are those that the question names.
struct FigurePicker: Sendable {
  private static let none: String = "none of these"
  private static let operations: String = """
    Name the operation that the question asks for.
    look up: one stated figure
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
    let names = JSONSchema.choice(Operation.allCases.filter { $0 != .direction }.map(\.rawValue))
    let reply = try await model.fill(["operation": names], told: Self.operations, about: "Question: " + question)
    Trace.note("operation: \(reply["operation"].text)")
    return reply["operation"].string.flatMap(Operation.init) ?? .lookUp
  }

  /// Nil where the model finds no row, or its choice does not suit the operation.
  func answer(_ operation: Operation, from rows: [TableRow]) async throws -> FigureAnswer? {
    let names = try await pick(among: rows.map(\.name).uniqued(), for: operation)
    guard let first = names.first else { return nil }
    // A row may come again in other tables, of which only some have the columns that are asked for.
    let answers = rows.filter { $0.name == first }.compactMap { row in
      guard names.count > 1 else { return answer(operation, within: row) }
      return answer(operation, across: [row] + names.dropFirst().compactMap { name in rows.first { $0.name == name } })
    }
    return FigureAnswer(agreedAmong: answers)
  }

  private func answer(_ operation: Operation, within row: TableRow) -> FigureAnswer? {
    let cells = Columns(row: row, question: question).named(for: operation)
    guard operation == .lookUp else {
      return FigureAnswer(operation, of: cells, in: row, limit: Figure.limit(in: question, about: row))
    }
    return cells.first.map { FigureAnswer($0, of: row) }
  }

  private func answer(_ operation: Operation, across rows: [TableRow]) -> FigureAnswer? {
    let cells = rows.compactMap { Columns(row: $0, question: question).named(for: .lookUp).first }
    let operands = zip(rows, cells).compactMap { row, cell in
      cell.figure.map { Calculation.Operand(name: row.label, figure: $0) }
    }
    guard operands.count == rows.count else { return nil }
    return Calculation(operation, of: operands, subject: cells[0].head).map {
      FigureAnswer($0, from: rows.map(\.excerpt))
    }
  }

  private func pick(among names: [String], for operation: Operation) async throws -> [String] {
    guard names.count > 1 else { return names }
    // No slot stands for a list of any length.
    let slots: [String] =
      switch operation {
      case .share: ["part", "whole"]
      case .ratio: ["numerator", "denominator"]
      case .difference: ["first", "second"]
      case .total: []
      default: ["row"]
      }
    let choice = JSONSchema.choice(names + [Self.none])
    let fields = slots.isEmpty ? [JSONSchema.Property("rows", .array(of: choice))] : slots.map { .init($0, choice) }
    let request = "Rows:\n" + names.map { "- " + $0 }.joined(separator: "\n") + "\n\nQuestion: " + question
    let reply = try await model.fill(fields, told: Self.picking, about: request)
    let picked = (slots.isEmpty ? reply["rows"].elements : slots.map { reply[$0] }).compactMap(\.string)
    return picked.allSatisfy(names.contains) ? picked.uniqued() : []
  }
}
