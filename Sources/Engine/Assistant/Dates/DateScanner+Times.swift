extension DateScanner {
  /// What may follow a bare hour. Anything else makes it a number, as in "at 5 High Street" or "at 4 bar".
  private static let afterHour: Set<String> = Set(
    words: "to that about on in this next tomorrow today tonight i i'm i've we please and so for remind sharp every of")
  private static let partsOfDay: [String: Int] = [
    "morning": WallClock.morning, "lunchtime": 12, "afternoon": 15, "evening": 18, "night": 20,
  ]

  func time(at index: Int, after before: [String]) -> Piece? {
    let word = self[index]
    if word == "noon" || word == "midday" { return (DateParts(time: .init(hour: 12, isExact: true)), 1) }
    if word == "midnight" { return (DateParts(time: .init(hour: 0, isExact: true), partOfDay: 20), 1) }
    if has("first thing", at: index) {
      return (DateParts(partOfDay: WallClock.morning), has("in the morning", at: index + 2) ? 5 : 2)
    }
    if has("in the", at: index), let hour = Self.partsOfDay[self[index + 2]] { return (DateParts(partOfDay: hour), 3) }
    if let hour = Self.partsOfDay[word] {
      if before.last == "this" { return (DateParts(day: .after(0, .day), partOfDay: hour), 1) }
      let followsDay = before.isEmpty && index > 0 && day(at: index - 1, after: ["on"])?.length == 1
      return followsDay || before.last == "at" ? (DateParts(partOfDay: hour), 1) : nil
    }
    let isLed = before.contains { ["at", "by", "around", "before", "until", "till"].contains($0) }
    let fraction = word == "half" ? 30 : word == "quarter" ? 15 : has("a quarter", at: index) ? 15 : nil
    if let minutes = fraction ?? (isLed && self[index + 1] == "past" ? number(at: index)?.value : nil) {
      let next = index + (word == "a" ? 2 : 1)
      let skip = ["past", "to", "after"].contains(self[next]) ? 1 : 0
      guard skip == 1 || isLed, let (time, length) = clock(at: next + skip, isLed: true) else { return nil }
      let isBefore = self[next] == "to"
      let hour = isBefore ? (time.hour + (time.isExact ? 23 : 11)) % (time.isExact ? 24 : 12) : time.hour
      let moved = DateParts.Time(hour: hour, minute: isBefore ? 60 - minutes : minutes, isExact: time.isExact)
      return (DateParts(time: moved), next + skip + length - index)
    }
    return clock(at: index, isLed: isLed || before == ["for"] && self[index - 2] == "reminder")
      .map { (DateParts(time: $0.time), $0.length) }
  }

  /// "5", "five thirty", "5:30", "17.30", "5pm", "5 o'clock".
  private func clock(at index: Int, isLed: Bool) -> (time: DateParts.Time, length: Int)? {
    let digits = self[index].prefix { $0.isNumber || $0 == ":" || $0 == "." }
    let fields = digits.split { !$0.isNumber }.map { $0.count <= 2 ? Int($0) ?? -1 : -1 }
    var (hour, minute, length) = (fields.first ?? -1, fields.count > 1 ? fields[1] : 0, 1)
    var half = digits.isEmpty ? "" : String(self[index].dropFirst(digits.count))
    if digits.isEmpty, let spoken = Self.numbers[self[index]], spoken <= 12 {
      hour = spoken
      if let more = number(at: index + 1), (10..<60).contains(more.value) {
        (minute, length) = (more.value, 1 + more.length)
      }
    }
    guard hour >= 0, minute >= 0, fields.count <= 2 else { return nil }
    let halves = ["am", "pm", "a.m", "p.m", "o'clock", "oclock"]
    if half.isEmpty, halves.contains(self[index + length]) { (half, length) = (self[index + length], length + 1) }
    guard halves.contains(half) || half.isEmpty && (digits.contains(":") || isLed && endsHour(at: index + length - 1))
    else { return nil }
    if half.hasSuffix("m"), hour <= 12 {
      return (.init(hour: hour % 12 + (half.hasPrefix("p") ? 12 : 0), minute: minute, isExact: true), length)
    }
    return (.init(hour: hour, minute: minute, isExact: hour > 12 || digits.hasPrefix("0")), length)
  }

  func endsHour(at index: Int) -> Bool {
    index + 1 >= tokens.count || tokens[index].endsPhrase || Self.afterHour.contains(self[index + 1])
      || Self.name(self[index + 1], among: WallClock.weekdays, short: false) != nil || has("at night", at: index + 1)
  }
}
