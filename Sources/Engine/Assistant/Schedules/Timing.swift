import FolioText
import Foundation

/// What a line of a document says about when. Its "tomorrow" or "on Friday" is not the reader's, so only a date or a
/// recurrence counts.
struct Timing {
  /// Each date and recurrence has one of these words, or is all in figures.
  private static let cues: Set<String> = Set(words: "every each once twice half sept").union(DateScanner.adverbs.keys)
    .union(WallClock.months.flatMap { [$0.lowercased(), $0.prefix(3).lowercased()] })

  let parts: DateParts
  /// The sentence that has it. A date that stands apart at either end of an entry is taken off.
  let subject: String
  /// A year that is too early for any task.
  private var isHistorical: Bool = false

  var hasYear: Bool { if case .date(_, _, _?) = parts.day { true } else { isHistorical } }
  var isUnclear: Bool { if case .unclear = parts.day { true } else { false } }

  init(_ recurrence: Recurrence) { (parts, subject) = (DateParts(recurrence: recurrence), "") }

  init?(in text: String) {
    guard Self.isWorthScanning(text),
      let first = Sentence.split(text).lazy.compactMap({ Timing(sentence: text[bytes: $0.range], of: text) }).first
    else { return nil }
    self = first
  }

  private init?(sentence: String, of whole: String) {
    let text = Self.spelledOut(sentence)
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
      let (opens, closes) = (!before.contains(where: \.isLetter), !after.contains(where: \.isLetter))
      let rest: Substring =
        if opens && closes {
          // "3 May. Essay due."
          whole.replacing(sentence, with: "")[...]
        } else if opens, after.drop(while: \.isWhitespace).first?.isPunctuation == true {
          after
        } else {
          closes && after.isEmpty ? before : sentence[...]
        }
      (parts, subject) = (group.parts, rest.trimmingCharacters(in: CharacterSet(charactersIn: " ,.;:-–—")))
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

  /// Scanning is slow, and most of a book needs none.
  private static func isWorthScanning(_ text: String) -> Bool {
    text.foldedWords.contains(where: cues.contains) || marksBeforeFigures(in: text) > 1
  }

  private static func marksBeforeFigures(in text: String) -> Int {
    zip(text.utf8, text.utf8.dropFirst()).count { (0x2D...0x2F).contains($0) && (0x30...0x39).contains($1) }
  }

  /// Print's short forms as a person would say them: "15K/12M", "km/12 months", "3.4.2027", "3-Mar-2027", and the
  /// first day of "3–5 March".
  private static func spelledOut(_ line: String) -> String {
    guard marksBeforeFigures(in: line) > 0 || line.contains(where: { $0 == "/" || $0 == "–" }) else { return line }
    return line.replacing(#/(\dK)\s?/\s?(\d+)\s?([MY])\b/#) { "\($0.1) or \($0.2) \($0.3 == "M" ? "months" : "years")" }
      .replacing(#/([A-Za-z])\s?/\s?(\d)/#) { "\($0.1) or \($0.2)" }
      .replacing(#/\b(\d\d?)[.-](\d\d?)[.-](\d{4})\b/#) { "\($0.1)/\($0.2)/\($0.3)" }
      .replacing(#/\b(\d\d?)-([A-Z][a-z]{2})-(\d{4})\b/#) { "\($0.1) \($0.2) \($0.3)" }
      .replacing(#/(^|\s)(\d\d?)[–-]\d\d?(\s[A-Z]|,?\s\d{4})/#) { "\($0.1)\($0.2)\($0.3)" }
  }
}
