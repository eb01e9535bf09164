import Foundation

extension DateScanner {
  func day(at index: Int, after before: [String]) -> Piece? {
    let phrases: KeyValuePairs<String, DateParts> = [
      "day after tomorrow": DateParts(day: .after(2, .day)), "tomorrow": DateParts(day: .after(1, .day)),
      "today": DateParts(day: .after(0, .day)), "yesterday": DateParts(day: .after(-1, .day)),
      "tonight": DateParts(day: .after(0, .day), partOfDay: 20), "next week": DateParts(isNextWeek: true),
      "next month": DateParts(day: .after(1, .month)), "next year": DateParts(day: .after(12, .month)),
      "next weekend": DateParts(day: .weekday(7), isNextWeek: true), "end of the month": DateParts(day: .endOfMonth),
      "end of the week": DateParts(day: .weekday(6)),
    ]
    if let (words, parts) = phrases.first(where: { has($0.key, at: index) }) {
      return (parts, words.split(separator: " ").count)
    }
    let word = self[index]
    if word == "weekend", before.contains("this") || before.count > 1 { return (DateParts(day: .weekday(7)), 1) }
    if let piece = repeating(at: index) { return piece }
    if word == "next", let weekday = Self.name(self[index + 1], among: WallClock.weekdays, short: true) {
      return (DateParts(day: .weekday(weekday), isNextWeek: true), 2)
    }
    // "Sat" and "sun" are words too.
    let mayBeShort = before.last.map { $0 != "the" } ?? !["sat", "sun", "wed"].contains(word)
    if let weekday = Self.name(word, among: WallClock.weekdays, short: mayBeShort), before.last != "the" {
      return (DateParts(day: .weekday(weekday)), 1)
    }
    return date(at: index, after: before)
  }

  private func date(at index: Int, after before: [String]) -> Piece? {
    func dated(_ day: Int, _ month: Int, _ length: Int) -> Piece {
      let year = number(at: index + length).flatMap { (2_000...2_200).contains($0.value) ? $0.value : nil }
      return (DateParts(day: .date(day: day, month: month, year: year)), length + (year == nil ? 0 : 1))
    }
    let word = self[index]
    let iso = word.split(separator: "-").map { Int($0) ?? -1 }
    if iso.count == 3, iso[0] > 999, !iso.contains(-1) {
      return (DateParts(day: .date(day: iso[2], month: iso[1], year: iso[0])), 1)
    }
    let slashed = word.split(separator: "/").map { Int($0) ?? -1 }
    if (2...3).contains(slashed.count), slashed.allSatisfy((1...9_999).contains), !before.isEmpty || slashed.count == 3
    {
      let (low, high) = (min(slashed[0], slashed[1]), max(slashed[0], slashed[1]))
      let year = slashed.count == 3 ? slashed[2] + (slashed[2] < 100 ? 2_000 : 0) : nil
      return (DateParts(day: high > 12 || low == high ? .date(day: high, month: low, year: year) : .unclear), 1)
    }
    if let month = Self.name(word, among: WallClock.months, short: true) {
      let skip = self[index + 1] == "the" ? 1 : 0
      return Self.dayOfMonth(self[index + 1 + skip]).map { dated($0, month, 2 + skip) }
    }
    guard let day = Self.dayOfMonth(word) else { return nil }
    let skip = self[index + 1] == "of" ? 1 : 0
    if let month = Self.name(self[index + 1 + skip], among: WallClock.months, short: true) {
      return dated(day, month, 2 + skip)
    }
    guard before.last == "the", word.last?.isLetter == true, endsHour(at: index) || self[index + 1] == "at" else {
      return nil
    }
    return (DateParts(day: .date(day: day, month: nil, year: nil)), 1)
  }

  private static func dayOfMonth(_ word: String) -> Int? {
    let digits = word.prefix(while: \.isNumber)
    guard digits.count <= 2, ["", "st", "nd", "rd", "th"].contains(word.dropFirst(digits.count)) else {
      return ["first", "second", "third", "fourth", "fifth"].firstIndex(of: word).map { $0 + 1 }
    }
    return Int(digits)
  }

  static func name(_ word: String, among names: [String], short: Bool) -> Int? {
    let isShort = short && (word.count == 3 || ["tues", "thur", "thurs", "sept"].contains(word))
    return names.firstIndex { isShort ? $0.lowercased().hasPrefix(word) : $0.lowercased() == word }.map { $0 + 1 }
  }
}
