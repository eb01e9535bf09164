import Foundation

/// What a line of a document says about when. Its "tomorrow" or "on Friday" is not the reader's, so only a date or a
/// recurrence counts.
struct Timing {
  let parts: DateParts
  /// The line without it, where it stands apart at either end; otherwise the whole line.
  let subject: String
  /// A year that is too early for any task.
  private var isHistorical: Bool = false

  var hasYear: Bool { if case .date(_, _, _?) = parts.day { true } else { isHistorical } }
  var isUnclear: Bool { if case .unclear = parts.day { true } else { false } }

  init(_ recurrence: Recurrence) { (parts, subject) = (DateParts(recurrence: recurrence), "") }

  init?(in line: String) {
    let text = Self.spelledOut(line)
    let tokens = Token.split(text)
    for group in DatePhrase.groups(in: tokens) {
      let (first, last) = (tokens[group.words.lowerBound], tokens[group.words.upperBound - 1])
      let words = text[first.range.lowerBound..<last.range.upperBound]
      let next = tokens.dropFirst(group.words.upperBound).first?.text ?? ""
      switch group.parts.day {
      case _ where group.parts.recurrence != nil: break
      case .date(_, _?, _?): break
      // Not "3/16 inch", nor "part 3 may be".
      case .date(_, _?, nil) where words.contains(where: \.isUppercase) && !words.contains("/"):
        isHistorical = next.count == 4 && Int(next) != nil
      case .unclear where words.count(where: { $0 == "/" }) == 2: break
      default: continue
      }
      let (before, after) = (text[..<first.range.lowerBound], text[last.range.upperBound...])
      let isApart = after.drop(while: \.isWhitespace).first?.isPunctuation == true
      let rest =
        !after.contains(where: \.isLetter) ? before : !before.contains(where: \.isLetter) && isApart ? after : line[...]
      (parts, subject) = (group.parts, rest.trimmingCharacters(in: CharacterSet(charactersIn: " ,.;:(-–—")))
      return
    }
    return nil
  }

  /// Nil for a day that does not exist. A recurrence is next due one interval after `start`, or more if that has passed.
  func due(from start: Due, by clock: WallClock) -> Due? {
    if isHistorical { return Due(.distantPast, hasTime: false) }
    guard let recurrence = parts.recurrence, !parts.namesDay, !parts.namesTime else { return parts.resolve(clock) }
    let today = clock.calendar.startOfDay(for: clock.now())
    let date = recurrence.firstOccurrence(after: max(start.date, today - 1), from: start.date, in: clock.calendar)
    return Due(date, hasTime: start.hasTime, recurrence: recurrence)
  }

  /// Print's short forms as a person would say them: "km/12 months", "3.4.2027", "3-Mar-2027", and the first day of
  /// "3–5 March".
  private static func spelledOut(_ line: String) -> String {
    guard line.contains(where: \.isNumber) else { return line }
    return line.replacing(#/([a-z])\s?/\s?(\d)/#) { "\($0.1) or \($0.2)" }
      .replacing(#/\b(\d\d?)[.-](\d\d?)[.-](\d{4})\b/#) { "\($0.1)/\($0.2)/\($0.3)" }
      .replacing(#/\b(\d\d?)-([A-Z][a-z]{2})-(\d{4})\b/#) { "\($0.1) \($0.2) \($0.3)" }
      .replacing(#/(^|\s)(\d\d?)[–-]\d\d?(\s[A-Z]|,?\s\d{4})/#) { "\($0.1)\($0.2)\($0.3)" }
  }
}
