import Foundation

/// Writes tasks as RFC 5545 has it. No reader needs a time zone's rules: a time is in UTC, or if it repeats, is local
/// and so keeps its hour across a clock change.
struct ICalendar {
  private static let longestLine: Int = 75

  let clock: WallClock

  func text(for tasks: [WorkspaceFile], asEvents: Bool) -> String {
    let chosen = asEvents ? tasks.filter { $0.due != nil && !$0.isDone } : tasks
    let lines =
      ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Folio//Tasks//EN"]
      + chosen.flatMap { component($0, asEvent: asEvents) } + ["END:VCALENDAR"]
    return lines.map(Self.folded).joined()
  }

  private func component(_ task: WorkspaceFile, asEvent: Bool) -> [String] {
    let kind = asEvent ? "VEVENT" : "VTODO"
    let details = task.body.trimmed.lines.dropFirst().joined(separator: "\n").trimmed
    var lines = [
      "BEGIN:\(kind)", "UID:\(Self.escaped(task.path))@folio", "DTSTAMP:\(universal(task.changed))",
      "CREATED:\(universal(task.created))", "SUMMARY:\(Self.escaped(task.title))",
    ]
    if !details.isEmpty { lines.append("DESCRIPTION:\(Self.escaped(details))") }
    if !asEvent { lines.append("STATUS:\(task.isDone ? "COMPLETED" : "NEEDS-ACTION")") }
    if let due = task.due {
      let rule = task.isDone ? nil : rule(of: task)
      let local = clock.stamp(due).prefix(19).filter { $0 != "-" && $0 != ":" }
      let value = due.hasTime ? ":\(rule == nil ? universal(due.date) : local)" : ";VALUE=DATE:\(local)"
      if asEvent || rule != nil { lines.append("DTSTART" + value) }
      if !asEvent { lines.append("DUE" + value) }
      if let rule { lines.append("RRULE:" + rule) }
      let trigger =
        rule == nil
        ? ";VALUE=DATE-TIME:\(universal(clock.ringing(due)))" : due.hasTime ? ":PT0S" : ":PT\(WallClock.morning)H"
      if !task.isDone {
        lines += [
          "BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:\(Self.escaped(task.title))",
          "TRIGGER" + trigger, "END:VALARM",
        ]
      }
    }
    return lines + ["END:\(kind)"]
  }

  private func rule(of task: WorkspaceFile) -> String? {
    guard let (next, since) = task.occurrence(after: .distantPast, in: clock.calendar), let recurrence = next.recurrence
    else { return nil }
    let frequency = recurrence.unit == .day ? "DAILY" : recurrence.unit.rawValue.uppercased() + "LY"
    let rule = "FREQ=\(frequency);INTERVAL=\(recurrence.count)"
    let (day, month) = (
      clock.calendar.component(.day, from: since.date), clock.calendar.component(.month, from: since.date)
    )
    guard day > 28, recurrence.unit == .month || recurrence.unit == .year && month == 2 else { return rule }
    // A calendar would skip the months that lack the day.
    let days = (28...day).map(String.init).joined(separator: ",")
    return rule + (recurrence.unit == .year ? ";BYMONTH=2" : "") + ";BYMONTHDAY=\(days);BYSETPOS=-1"
  }

  private func universal(_ date: Date) -> String {
    WallClock(timeZone: .gmt, now: clock.now).stamp(Due(date)).prefix(19).filter { $0 != "-" && $0 != ":" } + "Z"
  }

  private static func escaped(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      switch scalar {
      case "\\", ";", ",": "\\\(scalar)"
      case "\n": "\\n"
      default: scalar.properties.generalCategory == .control ? " " : String(scalar)
      }
    }.joined()
  }

  /// The limit is in bytes, and a break must not fall inside a character's encoding.
  private static func folded(_ line: String) -> String {
    var (text, length) = ("", 0)
    for scalar in line.unicodeScalars {
      if length + UTF8.width(scalar) > longestLine { (text, length) = (text + "\r\n ", 1) }
      text.unicodeScalars.append(scalar)
      length += UTF8.width(scalar)
    }
    return text + "\r\n"
  }
}
