import Foundation

/// What can be done with a document's figures. A model names one, and never does the arithmetic.
enum Operation: String, CaseIterable, Sendable {
  case lookUp = "look up"
  case direction = "up or down"
  case change
  case percentChange = "percent change"
  case difference
  case total
  case average
  case share = "percentage of"
  case ratio
  case largest
  case smallest
  case above
  case below

  /// Whether it compares one thing at two times.
  var isChange: Bool { [.direction, .change, .percentChange].contains(self) }
  var takesTwo: Bool { isChange || [.difference, .share, .ratio].contains(self) }
  /// Whether its result is the name of an operand.
  var chooses: Bool { [.largest, .smallest, .above, .below].contains(self) }
}

/// An operation, carried out.
struct Calculation: Sendable {
  struct Operand: Sendable {
    /// What tells it from the others: its column's head, or its row's label.
    let name: String
    let figure: Figure

    var text: String { name.isEmpty ? figure.text : "\(figure.text) (\(name))" }
  }

  let short: String
  let sentence: String
  let working: String

  /// Nil where the operands do not suit the operation. `limit` is the figure that they are above or below.
  init?(_ operation: Operation, of given: [Operand], subject: String, limit: Figure? = nil) {
    guard operation.takesTwo ? given.count == 2 : given.count > 1, let unit = Self.commonUnit(of: given) else {
      return nil
    }
    let years = given.compactMap(\.name.year)
    let operands = operation.isChange && years.count == 2 && years[0] > years[1] ? given.reversed() : given
    let values = operands.map(\.figure.value)
    let (first, second) = (values[0], values[1])
    let (one, other) = (first.bracketed, second.bracketed)
    let (listed, sum) = (operands.map(\.text).joined(separator: ", "), values.map(\.bracketed).joined(separator: " + "))
    let span = "from \(operands[0].text) to \(operands[1].text)"
    let direction = second > first ? "up" : second < first ? "down" : "unchanged"
    func amount(_ value: Decimal) -> Figure {
      Figure(value: value.rounded(places: 2), scale: unit.scale, unit: unit.unit, range: 0..<0)
    }
    func percent(_ value: Decimal) -> Figure {
      Figure(value: (100 * value).rounded(places: 2), unit: "%", range: 0..<0)
    }

    let (result, formula, words): (Figure, String, String)
    switch operation {
    case .lookUp: return nil
    case .direction, .change:
      (result, formula) = (amount(second - first), "\(other) − \(one)")
      words = "\(direction) by \(amount(abs(second - first)).text), \(span)"
    case .percentChange:
      guard first != 0 else { return nil }
      result = percent((second - first) / abs(first))
      formula = "(\(other) − \(one)) ÷ \(abs(first).grouped)"
      words = "\(direction) by \(percent(abs((second - first) / first)).text), \(span)"
    case .difference:
      (result, formula) = (amount(first - second), "\(one) − \(other)")
      words = "a difference of \(result.text), between \(operands[0].text) and \(operands[1].text)"
    case .total:
      (result, formula) = (amount(values.reduce(0, +)), sum)
      words = "\(result.text) in all, from \(listed)"
    case .average:
      (result, formula) = (amount(values.reduce(0, +) / Decimal(values.count)), "(\(sum)) ÷ \(values.count)")
      words = "\(result.text) on average, from \(listed)"
    case .share, .ratio:
      // A percentage is a share already.
      guard second != 0, operation == .ratio || unit.unit != "%" else { return nil }
      let quotient = first / second
      result =
        operation == .share ? percent(quotient) : Figure(value: quotient.rounded(places: 3), range: 0..<0)
      (formula, words) = ("\(one) ÷ \(other)", "\(result.text), which is \(operands[0].text) over \(operands[1].text)")
    case .largest, .smallest, .above, .below:
      guard let names = Self.chosen(by: operation, from: operands, limit: limit) else { return nil }
      short = names.joined(separator: ", ")
      sentence = Self.sentence(subject, "\(short), of \(listed)")
      working = values.sorted(by: >).map(\.grouped).joined(separator: " ≥ ")
      return
    }
    short = operation == .direction ? direction : result.text
    sentence = Self.sentence(subject, words)
    working = "\(formula) = \(result.unit == "%" ? result.text : result.value.grouped)"
  }

  /// Litres and kilograms, or millions and thousands, are never added up. A sign often stands in the first row alone.
  private static func commonUnit(of operands: [Operand]) -> (scale: String?, unit: String?)? {
    let (scales, units) = (Set(operands.map(\.figure.scale)), Set(operands.compactMap(\.figure.unit)))
    return scales.count == 1 && units.count <= 1 ? (operands[0].figure.scale, units.first) : nil
  }

  private static func chosen(by operation: Operation, from operands: [Operand], limit: Figure?) -> [String]? {
    let values = operands.map(\.figure.value)
    // A table that gives no scale is taken to be in that of the question.
    let bound = limit.map { $0.value(inScale: operands[0].figure.scale ?? $0.scale) }
    let chosen = operands.filter { operand in
      let value = operand.figure.value
      return switch operation {
      case .largest: value == values.max()
      case .smallest: value == values.min()
      case .above: bound.map { value > $0 } ?? false
      default: bound.map { value < $0 } ?? false
      }
    }
    let years = Set(operands.compactMap(\.name.year))
    let names = chosen.map { years.count == operands.count ? String($0.name.year ?? 0) : $0.name }
    return names.isEmpty || names.contains("") ? nil : names
  }

  private static func sentence(_ subject: String, _ words: String) -> String {
    (subject.isEmpty ? words.prefix(1).uppercased() + words.dropFirst() : subject + ": " + words) + "."
  }
}

extension Decimal {
  fileprivate var bracketed: String { self < 0 ? "(\(grouped))" : grouped }
}

extension Figure {
  /// One with no scale of its own is taken to be in that scale already.
  fileprivate func value(inScale target: String?) -> Decimal {
    guard let own = scale.flatMap(Units.factor), let other = target.flatMap(Units.factor) else { return value }
    return value * own / other
  }
}
