import FolioCore
import FolioInference
import FolioRetrieval
import FolioText

/// Has a model name an operation and pick its rows. It sees only labels, and can name only those that exist.
///
/// A small model always picks something. So its row must be one that the question or the plan's search names, and it
/// picks columns only where the question's words leave several open.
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
  private static let changing: String =
    "Does the question ask about a change, an increase or a decrease? Say Yes or No."
  private static let picking: String = "Choose from the list what the question asks about, and nothing else."

  let model: any LanguageModel
  let question: String
  /// The rows of all the tables that hold a label.
  let tables: @Sendable (String) async throws -> [TableRow]

  func operation() async throws -> Operation {
    // The answer to a "which" is a name, never a sum.
    let isWhich = Word.split(question).prefix(2).contains { $0.text == "which" }
    let possible = Operation.allCases.filter { $0 != .direction && (!isWhich || $0.chooses || $0 == .lookUp) }
    let chosen = try await choose(among: possible)
    guard chosen.isChange else { return chosen }
    if QuestionForm(question).isAlternative { return .direction }
    // A small model that cannot tell the operation takes it for a change.
    let asking = [ChatMessage(.system, Self.changing), ChatMessage(.user, question)]
    guard question.years.count < 2, let odds = try await model.oddsOfYes(after: asking), odds < 0 else { return chosen }
    return try await choose(among: possible.filter { !$0.isChange })
  }

  private func choose(among operations: [Operation]) async throws -> Operation {
    let names = JSONSchema.choice(operations.map(\.rawValue))
    let reply = try await model.fill(["operation": names], told: Self.operations, about: "Question: " + question)
    Trace.note("operation: \(reply["operation"].text)")
    return reply["operation"].string.flatMap(Operation.init).flatMap { operations.contains($0) ? $0 : nil } ?? .lookUp
  }

  /// No answer where the model finds no row, or its choice does not suit the operation. Several where tables differ.
  func answers(_ operation: Operation, from rows: [TableRow]) async throws -> [FigureAnswer] {
    let names = try await pickRows(among: rows.map(\.name).uniqued(), for: operation)
    // A row may come again in other tables, of which only some have the columns that are asked for.
    let alike = rows.filter { $0.name == names.first }
    guard let picked = alike.first else { return [] }
    guard names.count == 1 else {
      let others = names.dropFirst().compactMap { name in rows.first { $0.name == name } }
      return FigureAnswer.commonest(of: alike.compactMap { answer(operation, across: [$0] + others) })
    }
    let found = try await (alike + repeats(of: picked)).uniqued(by: \.excerpt.citation).compactMap { row in
      answer(operation, of: Columns(row: row, question: question).named(for: operation), in: row).map {
        (row: row, answer: $0)
      }
    }
    // In a table of segments, one row is the whole's. It may bear another table out, but cannot stand against one.
    let (segments, wholes) = (
      found.filter { $0.row.hasNamesake && $0.row.name != picked.name }.map(\.answer),
      found.filter { !$0.row.hasNamesake || $0.row.name == picked.name }.map(\.answer)
    )
    guard wholes.isEmpty else { return FigureAnswer.commonest(of: wholes, borneOutBy: segments) }
    return [answer(operation, of: try await pickCells(of: picked, for: operation), in: picked)].compactMap(\.self)
  }

  /// The rows of its label elsewhere in the document, in tables that hold as much of the question. The hits may have
  /// had only a forecast or a restatement.
  private func repeats(of row: TableRow) async throws -> [TableRow] {
    let asked = question.contentTerms
    let held = row.isNamed(by: asked) ? asked.intersection(row.setting) : []
    let isGroupAsked = !row.group.isEmpty && row.group.contentTerms.isSubset(of: asked)
    return try await tables(row.label).filter {
      $0.label == row.label && $0.excerpt.document == row.excerpt.document && held.isSubset(of: $0.setting)
        && (!isGroupAsked || $0.group == row.group)
    }
  }

  private func answer(_ operation: Operation, of cells: [TableRow.Cell], in row: TableRow) -> FigureAnswer? {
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

  private func pickRows(among names: [String], for operation: Operation) async throws -> [String] {
    guard names.count > 1 else { return names }
    // What is asked of several years is asked of one row.
    let isOneRow = question.years.count > 1 && operation != .share
    let slots: [String] =
      switch isOneRow ? .lookUp : operation {
      case .share: ["part", "whole"]
      case .ratio: ["numerator", "denominator"]
      case .difference: ["first", "second"]
      case .total: []
      default: ["row"]
      }
    return try await pick(slots.map { ($0, names) }, among: names, called: "Rows")
  }

  private func pickCells(of row: TableRow, for operation: Operation) async throws -> [TableRow.Cell] {
    let slots = Columns(row: row, question: question).open(for: operation).map { ($0.name, $0.cells.map(\.head)) }
    guard !slots.isEmpty else { return [] }
    let heads = try await pick(slots, among: slots.flatMap(\.1).uniqued(), called: "Columns")
    return heads.count == slots.count ? heads.compactMap { head in row.cells.first { $0.head == head } } : []
  }

  /// One name for each slot. With no slot, a list of any length.
  private func pick(_ slots: [(name: String, choices: [String])], among names: [String], called title: String)
    async throws -> [String]
  {
    let list = title.lowercased()
    let fields =
      slots.map { JSONSchema.Property($0.name, .choice($0.choices + [Self.none])) }.nonEmpty
      ?? [JSONSchema.Property(list, .array(of: .choice(names + [Self.none])))]
    let request = title + ":\n" + names.map { "- " + $0 }.joined(separator: "\n") + "\n\nQuestion: " + question
    let reply = try await model.fill(fields, told: Self.picking, about: request)
    Trace.note("picked: \(reply.text)")
    let picked = (slots.isEmpty ? reply[list].elements : slots.map { reply[$0.name] }).compactMap(\.string)
    // A provider may ignore the schema.
    let isAllowed = picked.allSatisfy(names.contains) && zip(slots, picked).allSatisfy { $0.choices.contains($1) }
    return isAllowed ? picked.uniqued() : []
  }
}
