import Foundation

/// How often a task comes round.
package struct Recurrence: Sendable, Hashable, CustomStringConvertible {
  enum Unit: String, Sendable {
    case day, week, month, year
  }

  let count: Int
  let unit: Unit

  init(_ count: Int, _ unit: Unit) {
    self.count = count
    self.unit = unit
  }

  /// Reads `description`, and what a person would write for it in an editor.
  init?(_ text: String) {
    let tokens = Token.split(text)
    guard let (recurrence, length) = DateScanner(tokens: tokens).recurrence(at: 0), length == tokens.count else {
      return nil
    }
    self = recurrence
  }

  /// Such as "every 2 weeks".
  package var description: String { count == 1 ? "every \(unit.rawValue)" : "every \(count) \(unit.rawValue)s" }

  /// Each is counted from the first, so that a short month moves only its own.
  func occurrence(_ number: Int, from first: Date, in calendar: Calendar) -> Date {
    switch unit {
    case .day, .week: calendar.adding(number * count * (unit == .week ? 7 : 1), .day, to: first)
    case .month, .year: calendar.adding(number * count * (unit == .year ? 12 : 1), .month, to: first)
    }
  }

  func firstOccurrence(after moment: Date, from first: Date, in calendar: Calendar) -> Date {
    let longestDays = count * (unit == .day ? 1 : unit == .week ? 7 : unit == .month ? 31 : 366)
    let tooEarly = max(Int(moment.timeIntervalSince(first) / 86_400) / longestDays - 1, 0)
    // The bound is for a year so far off that the calendar gives up.
    return (tooEarly..<tooEarly + 5_000).lazy.map { occurrence($0, from: first, in: calendar) }.first { $0 > moment }
      ?? first
  }
}
