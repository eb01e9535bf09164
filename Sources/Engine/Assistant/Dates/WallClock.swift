import FolioCore
import Foundation

/// The person's time: what it is now, and how a date is read and written. Folio's words are English in any locale.
struct WallClock: Sendable {
  static let weekdays: [String] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]
  static let months: [String] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
  ]
  /// When a task that is due on a day, at no time, rings.
  static let morning: Int = 9

  let timeZone: TimeZone
  let now: @Sendable () -> Date

  var calendar: Calendar {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = timeZone
    return calendar
  }

  var stampOfNow: String { stamp(Due(now())) }

  func due(from text: String) throws -> Due {
    if let due = Due(stamp: text.trimmed, calendar: calendar) { return due }
    guard let phrase = try DatePhrase.find(in: text, clock: self), phrase.rest.foldedWords.isEmpty else {
      throw DatePhrase.unreadable(text)
    }
    return phrase.due
  }

  func ringing(_ due: Due) -> Date { due.hasTime ? due.date : calendar.time(Self.morning, 0, on: due.date) }

  func hasPassed(_ due: Due) -> Bool { due.date < (due.hasTime ? now() : calendar.startOfDay(for: now())) }

  /// ISO 8601 in local time, with the offset.
  func stamp(_ due: Due) -> String {
    let day = digits(of: due.date, [.year, .month, .day]).joined(separator: "-")
    guard due.hasTime else { return day }
    let offset = timeZone.secondsFromGMT(for: due.date) / 60
    let time = digits(of: due.date, [.hour, .minute, .second]).joined(separator: ":")
    return "\(day)T\(time)\(offset < 0 ? "-" : "+")" + String(format: "%02d:%02d", abs(offset) / 60, abs(offset) % 60)
  }

  func describe(_ due: Due) -> String {
    let part = { calendar.component($0, from: due.date) }
    let day = "\(Self.weekdays[part(.weekday) - 1]) \(part(.day)) \(Self.months[part(.month) - 1]) \(part(.year))"
    return (due.hasTime ? "\(day) at \(digits(of: due.date, [.hour, .minute]).joined(separator: ":"))" : day)
      + (due.recurrence.map { ", then \($0)" } ?? "")
  }

  private func digits(of date: Date, _ parts: [Calendar.Component]) -> [String] {
    parts.map { String(format: $0 == .year ? "%04d" : "%02d", calendar.component($0, from: date)) }
  }
}
