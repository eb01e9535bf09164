import Foundation

/// Writes tasks as RFC 5545 has it. Times are in UTC, so no reader needs a time zone's rules.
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
      let value = due.hasTime ? ":\(universal(due.date))" : ";VALUE=DATE:\(clock.stamp(due).filter(\.isNumber))"
      lines.append((asEvent ? "DTSTART" : "DUE") + value)
      if !task.isDone {
        lines += [
          "BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:\(Self.escaped(task.title))",
          "TRIGGER;VALUE=DATE-TIME:\(universal(clock.ringing(due)))", "END:VALARM",
        ]
      }
    }
    return lines + ["END:\(kind)"]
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
