import Foundation

/// Reads one piece of an English date, such as "next Friday" or "at half past five", from a list of words.
struct DateScanner {
  typealias Piece = (parts: DateParts, length: Int)

  static let numbers: [String: Int] = Dictionary(
    uniqueKeysWithValues: zip(
      "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
        .appending("eighteen nineteen twenty thirty forty fifty sixty ninety").split(separator: " ").map(String.init),
      Array(1...20) + [30, 40, 50, 60, 90]))
  private static let secondsInUnit: [String: Int] = ["second": 1, "min": 60, "minute": 60, "hour": 3_600, "hr": 3_600]
  private static let daysInUnit: [String: Int] = ["day": 1, "week": 7, "fortnight": 14]
  private static let leadIns: Set<String> = Set(
    words: "on at by for due before until till around about the this coming")

  let tokens: [Token]

  func piece(at start: Int) -> Piece? {
    var index = start
    while index < start + 4 {
      let before = index > start ? tokens[start..<index].map(\.text) : []
      if let (parts, length) = lead(at: index) ?? span(at: index) ?? day(at: index, after: before)
        ?? time(at: index, after: before)
      {
        return (parts, index - start + length)
      }
      guard Self.leadIns.contains(self[index]), !tokens[index].endsPhrase else { break }
      index += 1
    }
    return nil
  }

  subscript(index: Int) -> String { tokens.indices.contains(index) ? tokens[index].text : "" }

  func has(_ words: String, at index: Int) -> Bool {
    words.split(separator: " ").enumerated().allSatisfy { self[index + $0] == $1 }
  }

  func number(at index: Int) -> (value: Int, length: Int)? {
    let word = self[index]
    if word.count <= 4, word.allSatisfy(\.isNumber), let value = Int(word) { return (value, 1) }
    let parts = word.split(separator: "-").map { Self.numbers[String($0)] }
    guard let first = parts.first ?? nil, parts.count <= 2, !parts.contains(nil) else { return nil }
    if parts.count == 2 { return (first + (parts[1] ?? 0), 1) }
    if first >= 20, let units = Self.numbers[self[index + 1]], units < 10 { return (first + units, 2) }
    return (first, 1)
  }

  /// "Two days before", "an hour earlier", "the day before".
  private func lead(at index: Int) -> Piece? {
    let single = self[index] == "the" ? Self.unit(self[index + 1][...]).map { (count: 1.0, unit: $0, length: 2) } : nil
    guard let (count, unit, length) = amount(at: index) ?? single,
      let ending = ["before", "beforehand", "earlier", "ahead", "in advance"].first(where: {
        has($0, at: index + length)
      })
    else { return nil }
    // In "run 20 minutes before work" nothing is to be counted back from.
    let end = index + length + ending.split(separator: " ").count
    guard endsHour(at: end - 1) || piece(at: end) != nil else { return nil }
    let lead: (Int, Calendar.Component) =
      Self.secondsInUnit[unit].map { (Int(count * Double($0)), .second) }
      ?? Self.daysInUnit[unit].map { (Int(count * Double($0)), .day) } ?? (
        Int(count * (unit == "year" ? 12 : 1)), .month
      )
    return (DateParts(lead: lead), end - index)
  }

  /// "In 20 minutes", "in an hour and a half", "two weeks from now".
  private func span(at start: Int) -> Piece? {
    let isLed = ["in", "within", "after"].contains(self[start])
    var index = start + (isLed ? (["about", "another"].contains(self[start + 1]) ? 2 : 1) : 0)
    guard let first = amount(at: index) else { return nil }
    let unit = first.unit
    var (count, length) = (first.count, first.length)
    index += length
    if has("and a half", at: index) { (count, index) = (count + 0.5, index + 3) }
    var extra = 0.0
    let joint = self[index] == "and" ? 1 : 0
    if Self.secondsInUnit[unit] != nil, let more = amount(at: index + joint), let size = Self.secondsInUnit[more.unit] {
      (extra, index) = (more.count * Double(size), index + joint + more.length)
    }
    length = has("from now", at: index) || has("from today", at: index) ? 2 : self[index] == "time" ? 1 : 0
    guard isLed || length == 2 else { return nil }
    length += index - start
    if let size = Self.secondsInUnit[unit] { return (DateParts(seconds: Int(count * Double(size) + extra)), length) }
    if let size = Self.daysInUnit[unit] { return (DateParts(day: .after(Int(count * Double(size)), .day)), length) }
    return (DateParts(day: .after(Int(count * (unit == "year" ? 12 : 1)), .month)), length)
  }

  private func amount(at index: Int) -> (count: Double, unit: String, length: Int)? {
    let phrases: KeyValuePairs<String, Double> = [
      "half an": 0.5, "half a": 0.5, "a quarter of an": 0.25, "a couple of": 2, "a few": 3, "an": 1, "a": 1,
    ]
    let digits = self[index].prefix { $0.isNumber || $0 == "." }
    let decimal = digits.count <= 5 ? Double(digits) : nil
    if let decimal, let unit = Self.unit(self[index].dropFirst(digits.count)) { return (decimal, unit, 1) }
    let read =
      phrases.first { has($0.key, at: index) }.map { ($0.value, $0.key.split(separator: " ").count) }
      ?? number(at: index).map { (Double($0.value), $0.length) } ?? decimal.map { ($0, 1) }
    guard var (count, length) = read else { return nil }
    if has("and a half", at: index + length) { (count, length) = (count + 0.5, length + 3) }
    return Self.unit(self[index + length][...]).map { (count, $0, length + 1) }
  }

  private static func unit(_ word: Substring) -> String? {
    let word = word.filter { $0 != "'" }
    let single = ["m": "min", "h": "hour"][word] ?? (word.hasSuffix("s") ? String(word.dropLast()) : word)
    return secondsInUnit[single] != nil || daysInUnit[single] != nil || ["month", "year"].contains(single)
      ? single : nil
  }
}
