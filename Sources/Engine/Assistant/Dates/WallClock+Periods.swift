import Foundation

extension WallClock {
  /// The time that "this week", "tomorrow" or "by Friday" covers. One that has begun takes in all that is overdue.
  func period(from text: String) throws -> Range<Date> {
    let (calendar, words) = (calendar, text.foldedWords)
    let today = calendar.startOfDay(for: now())
    func day(_ count: Int, _ unit: Calendar.Component = .day, after start: Date) -> Date {
      calendar.startOfDay(for: calendar.adding(count, unit, to: calendar.time(12, 0, on: start)))
    }
    let monday = day(-((calendar.component(.weekday, from: today) + 5) % 7), after: today)
    let first = day(1 - calendar.component(.day, from: today), after: today)
    let named: KeyValuePairs<[String], Range<Date>> = [
      ["overdue"]: Date.distantPast..<now(),
      ["this", "week"]: monday..<day(7, after: monday),
      ["next", "week"]: day(7, after: monday)..<day(14, after: monday),
      ["this", "weekend"]: day(5, after: monday)..<day(7, after: monday),
      ["this", "month"]: first..<day(1, .month, after: first),
      ["next", "month"]: day(1, .month, after: first)..<day(2, .month, after: first),
    ]
    var period = named.first { words.contains($0.key) }?.value
    if period == nil, let date = try DatePhrase.find(in: text, clock: self)?.due.date {
      period = calendar.startOfDay(for: date)..<day(1, after: date)
    }
    guard let period else { throw DatePhrase.unreadable(text) }
    let isOpen = period.lowerBound <= now() || ["by", "before", "until", "within", "in"].contains(words.first)
    return (isOpen ? .distantPast : period.lowerBound)..<period.upperBound
  }

  /// A day alone keeps the old hour, and an hour alone the old day.
  func due(from text: String, inPlaceOf old: Due) throws -> Due {
    let due = try due(from: text)
    let parts = DatePhrase.groups(in: Token.split(text)).map(\.parts)
    let keepsDay = !parts.isEmpty && parts.allSatisfy { !$0.namesDay && $0.seconds == nil && $0.recurrence == nil }
    guard keepsDay || !due.hasTime && old.hasTime else { return due }
    let time = calendar.dateComponents([.hour, .minute], from: keepsDay ? due.date : old.date)
    let moved = calendar.time(time.hour ?? 0, time.minute ?? 0, on: keepsDay ? old.date : due.date)
    return moved > now() ? Due(moved, recurrence: due.recurrence) : due
  }
}

extension WorkspaceFile {
  func isDue(in period: Range<Date>, _ calendar: Calendar) -> Bool {
    guard let due, due.date < period.upperBound else { return false }
    return period.contains(due.date)
      || occurrence(after: period.lowerBound - 1, in: calendar).map { period.contains($0.due.date) } == true
  }
}
