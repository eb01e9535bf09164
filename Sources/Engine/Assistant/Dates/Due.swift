import Foundation

/// When a task is due: a moment, or a whole day.
package struct Due: Sendable, Hashable {
  /// The moment, or one within the day.
  package let date: Date
  /// False for a whole day.
  package let hasTime: Bool
  package var recurrence: Recurrence?

  /// Makes a due date.
  package init(_ date: Date, hasTime: Bool = true, recurrence: Recurrence? = nil) {
    self.recurrence = recurrence
    self.date = date
    self.hasTime = hasTime
  }

  /// Reads ISO 8601 as Folio writes it and as people do: the time, its seconds and the offset may be left out.
  init?(stamp: String, calendar: Calendar) {
    let halves = stamp.uppercased().split(maxSplits: 1) { $0 == "T" || $0 == " " }
    guard let day = halves.first.flatMap({ Self.numbers($0, "-") }), day.count == 3, day[0] > 999 else { return nil }
    var calendar = calendar
    var time = [0, 0]
    if halves.count == 2 {
      let clock = halves[1].prefix { !"Z+- ".contains($0) }
      let zone = halves[1].dropFirst(clock.count).filter { $0 != " " && $0 != ":" }
      guard let read = Self.numbers(clock.prefix { $0 != "." }, ":"), (2...3).contains(read.count), read[0] < 24,
        read.allSatisfy({ $0 < 60 })
      else { return nil }
      time = read
      if !zone.isEmpty {
        let digits = zone == "Z" ? 0 : Int(zone.count == 3 ? zone + "00" : zone)
        guard let digits, zone.count <= 5, let fixed = TimeZone(secondsFromGMT: digits / 100 * 3600 + digits % 100 * 60)
        else { return nil }
        calendar.timeZone = fixed
      }
    }
    guard let start = calendar.day(year: day[0], month: day[1], day: day[2]) else { return nil }
    let moment = calendar.time(time[0], time[1], on: start) + TimeInterval(time.count > 2 ? time[2] : 0)
    self.init(moment, hasTime: halves.count == 2)
  }

  private static func numbers(_ text: Substring, _ separator: Character) -> [Int]? {
    let parts = text.split(separator: separator, omittingEmptySubsequences: false)
    let numbers = parts.compactMap { $0.count <= 4 && $0.allSatisfy(\.isNumber) ? Int($0) : nil }
    return numbers.count == parts.count ? numbers : nil
  }
}

extension Calendar {
  /// Nil for a day that does not exist, which Foundation would roll over into the next month.
  func day(year: Int, month: Int, day: Int) -> Date? {
    guard (1...12).contains(month), (1...31).contains(day), (1...9_999).contains(year),
      let noon = date(from: DateComponents(year: year, month: month, day: day, hour: 12)),
      component(.day, from: noon) == day
    else { return nil }
    return startOfDay(for: noon)
  }

  /// A time that a clock change skips comes as much later as the gap is long; one that it repeats is the first.
  func time(_ hour: Int, _ minute: Int, on day: Date) -> Date {
    var parts = dateComponents([.year, .month, .day], from: day)
    (parts.hour, parts.minute) = (hour, minute)
    return date(from: parts) ?? day
  }

  func adding(_ count: Int, _ unit: Component, to start: Date) -> Date {
    date(byAdding: unit, value: count, to: start) ?? start
  }
}
