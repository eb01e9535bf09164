import Foundation

/// What some words say about a time, before it is tied to the calendar.
struct DateParts {
  enum Day {
    /// From today.
    case after(Int, Calendar.Component)
    /// Sunday is 1.
    case weekday(Int)
    case date(day: Int, month: Int?, year: Int?)
    case endOfMonth
    /// Looks like a date, and could be either of two, as 3/4 could.
    case unclear
  }

  struct Time {
    let hour: Int
    var minute: Int = 0
    /// False for "at 5", which could be either half of the day.
    var isExact: Bool = false
  }

  var day: Day?
  var time: Time?
  /// The usual hour of "morning", "evening" and the like.
  var partOfDay: Int?
  var isNextWeek: Bool = false
  /// Elapsed time, which a clock change does not alter.
  var seconds: Int?
  var recurrence: Recurrence?
  /// For "two days before": how far ahead of the date it is.
  var lead: (count: Int, unit: Calendar.Component)?

  var namesDay: Bool { day != nil || isNextWeek }
  var namesTime: Bool { time != nil || partOfDay != nil }

  /// Nil when both say the same kind of thing, and so are two dates.
  func merging(_ other: DateParts) -> DateParts? {
    var merged = self
    switch (day, other.day) {
    case (.weekday, .date), (nil, _): merged.day = other.day
    case (.date, .weekday), (_, nil): break
    default: return nil
    }
    guard time == nil || other.time == nil, partOfDay == nil || other.partOfDay == nil else { return nil }
    merged.time = time ?? other.time
    merged.partOfDay = partOfDay ?? other.partOfDay
    merged.isNextWeek = isNextWeek || other.isNextWeek
    guard recurrence == nil || other.recurrence == nil || recurrence == other.recurrence else { return nil }
    merged.recurrence = recurrence ?? other.recurrence
    guard lead == nil || other.lead == nil else { return nil }
    merged.lead = lead ?? other.lead
    if seconds != nil || other.seconds != nil {
      guard !merged.namesDay, !merged.namesTime else { return nil }
      merged.seconds = (seconds ?? 0) + (other.seconds ?? 0)
    }
    return merged
  }

  /// The first fitting moment that is still ahead, or the last that fits if all have passed. Nil when there is none.
  func resolve(_ clock: WallClock) -> Due? {
    var due = firstMoment(clock)
    if let recurrence, let today = due?.date, !namesDay, !namesTime, seconds == nil {
      due = Due(recurrence.occurrence(1, from: today, in: clock.calendar), hasTime: false)
    }
    if let lead, let event = due {
      guard lead.unit == .second ? event.hasTime : namesDay else { return nil }
      due = Due(clock.calendar.adding(-lead.count, lead.unit, to: event.date), hasTime: event.hasTime)
    }
    due?.recurrence = recurrence
    return due
  }

  private func firstMoment(_ clock: WallClock) -> Due? {
    let (now, calendar) = (clock.now(), clock.calendar)
    if let seconds {
      return Due(Date(timeIntervalSince1970: (now.timeIntervalSince1970 + Double(seconds)).rounded(.down)))
    }
    guard (time?.hour ?? 0) < 24, (time?.minute ?? 0) < 60 else { return nil }
    let today = calendar.startOfDay(for: now)
    let candidates = days(from: today, calendar).flatMap { day -> [Due] in
      guard namesTime else { return [Due(day, hasTime: false)] }
      return hours(isToday: day == today).map {
        Due(calendar.time($0 % 24, time?.minute ?? 0, on: calendar.adding($0 / 24, .day, to: day)))
      }
    }
    // "On Friday", said on a Friday, is a week away.
    let skipsToday = if case .weekday = day { !namesTime } else { false }
    return candidates.first { !clock.hasPassed($0) && !(skipsToday && $0.date == today) } ?? candidates.last
  }

  private func days(from today: Date, _ calendar: Calendar) -> [Date] {
    func later(_ count: Int, _ unit: Calendar.Component = .day) -> Date {
      calendar.startOfDay(for: calendar.adding(count, unit, to: calendar.time(12, 0, on: today)))
    }
    // Weeks start on Monday.
    let intoWeek = (calendar.component(.weekday, from: today) + 5) % 7
    switch day {
    case nil: return isNextWeek ? [later(7 - intoWeek)] : [today, later(1)]
    case .after(let count, let unit): return [later(count, unit)]
    case .weekday(let weekday):
      let ahead = (weekday + 5) % 7 - intoWeek
      return isNextWeek || ahead < 0 ? [later(ahead + 7)] : [later(ahead), later(ahead + 7)]
    case .date(let day, let month?, let year):
      let current = calendar.component(.year, from: today)
      return (year.map { $0...$0 } ?? current...current + 4).compactMap {
        calendar.day(year: $0, month: month, day: day)
      }
    case .date(let day, nil, _):
      return (0...2).map { calendar.dateComponents([.year, .month], from: later($0, .month)) }
        .compactMap { calendar.day(year: $0.year ?? 0, month: $0.month ?? 0, day: day) }
    case .endOfMonth:
      return [
        later((calendar.range(of: .day, in: .month, for: today)?.count ?? 28) - calendar.component(.day, from: today))
      ]
    case .unclear: return []
    }
  }

  /// The hours that may be meant, likeliest first. From 24 on they are in the night after the day.
  private func hours(isToday: Bool) -> [Int] {
    guard let time else { return partOfDay.map { [$0] } ?? [] }
    let isNight = (partOfDay ?? 0) >= 20
    if time.isExact { return [time.hour + (isNight && time.hour < 5 ? 24 : 0)] }
    let hour = time.hour % 12
    if let partOfDay { return [isNight && hour < 5 ? hour + 24 : partOfDay < 12 ? hour : hour + 12] }
    // People seldom want reminding before seven in the morning.
    if hour < 7 { return [hour + 12] }
    let mayBeTonight = if case .weekday = day { false } else { isToday && recurrence == nil }
    return mayBeTonight ? [hour, hour + 12] : [hour]
  }
}
