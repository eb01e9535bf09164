import Foundation

/// A spreadsheet's count of days, written as a date or a time. The names of months and days are English.
struct SerialDate {
  private static let calendar: Calendar = {
    var calendar = Calendar(identifier: .gregorian)
    (calendar.timeZone, calendar.locale) = (.gmt, Locale(identifier: "en_US_POSIX"))
    return calendar
  }()
  private static let months: [String] = calendar.monthSymbols
  private static let weekdays: [String] = calendar.weekdaySymbols
  /// The end of the year 9999.
  private static let lastDay: Double = 2_958_466

  private let tokens: [NumberFormat.Token]
  private let seconds: Int
  private let decimals: String
  private let day: DateComponents

  init?(_ serial: Double, from1904: Bool, tokens: [NumberFormat.Token]) {
    guard (0..<Self.lastDay).contains(serial) else { return nil }
    self.tokens = tokens
    let places = min(tokens.count(where: \.isDigit), 3)
    let scale = [1, 10, 100, 1000][places]
    let ticks = Int((serial * 86_400 * Double(scale)).rounded())
    seconds = ticks / scale
    decimals = String(String(scale + ticks % scale).dropFirst())
    // Excel counts a 29 February in 1900, which had none.
    let days = seconds / 86_400 - (from1904 ? 24_107 : serial < 61 ? 25_568 : 25_569)
    day = Self.calendar.dateComponents(
      [.year, .month, .day, .weekday], from: Date(timeIntervalSince1970: Double(days) * 86_400))
  }

  var text: String {
    var decimals = decimals[...]
    return tokens.indices.map { index in
      switch tokens[index] {
      case .date(let letter, let count): part(isMinutes(at: index) ? "n" : letter, count: count)
      case .elapsed(let unit, let count): Self.padded(seconds / (unit == "h" ? 3600 : unit == "m" ? 60 : 1), count)
      case .dayHalf: seconds % 86_400 < 43_200 ? "AM" : "PM"
      case .digit: decimals.popFirst().map(String.init) ?? ""
      case let other: other.shown
      }
    }.joined()
  }

  private func part(_ letter: Character, count: Int) -> String {
    switch (letter, count) {
    case ("y", ...2): Self.padded((day.year ?? 0) % 100, 2)
    case ("y", _): String(day.year ?? 0)
    case ("m", ...2): Self.padded(day.month ?? 1, count)
    case ("m", _): String(Self.months[(day.month ?? 1) - 1].prefix(count == 3 ? 3 : count == 5 ? 1 : 20))
    case ("d", ...2): Self.padded(day.day ?? 1, count)
    case ("d", _): String(Self.weekdays[(day.weekday ?? 1) - 1].prefix(count == 3 ? 3 : 20))
    case ("h", _): Self.padded(tokens.contains(.dayHalf) ? (seconds / 3600 + 11) % 12 + 1 : seconds / 3600 % 24, count)
    case ("n", _): Self.padded(seconds / 60 % 60, count)
    default: Self.padded(seconds % 60, count)
    }
  }

  /// An m is minutes after hours or before seconds, and otherwise the month.
  private func isMinutes(at index: Int) -> Bool {
    func unit(_ token: NumberFormat.Token) -> Character? {
      switch token {
      case .date(let letter, _), .elapsed(let letter, _): letter
      default: nil
      }
    }
    guard case .date("m", ...2) = tokens[index] else { return false }
    return tokens[..<index].compactMap(unit).last == "h" || tokens[(index + 1)...].compactMap(unit).first == "s"
  }

  private static func padded(_ number: Int, _ width: Int) -> String {
    (number < 10 && width > 1 ? "0" : "") + String(number)
  }
}
