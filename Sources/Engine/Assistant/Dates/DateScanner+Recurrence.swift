extension DateScanner {
  static let adverbs: [String: Recurrence] = [
    "daily": .init(1, .day), "weekly": .init(1, .week), "fortnightly": .init(2, .week), "monthly": .init(1, .month),
    "quarterly": .init(3, .month), "half-yearly": .init(6, .month), "yearly": .init(1, .year),
    "annually": .init(1, .year), "annual": .init(1, .year),
  ]

  /// A recurrence, or a day or time that comes round: "every other Friday", "each morning", "every 3 March".
  func repeating(at index: Int) -> Piece? {
    if let (recurrence, length) = recurrence(at: index) { return (DateParts(recurrence: recurrence), length) }
    guard self[index] == "every" || self[index] == "each" else { return nil }
    let count = self[index + 1] == "other" ? 2 : 1
    guard var piece = day(at: index + count, after: ["on"]) ?? time(at: index + count, after: ["at"]) else {
      return nil
    }
    switch piece.parts.day {
    case nil where piece.parts.partOfDay != nil: piece.parts.recurrence = Recurrence(count, .day)
    case .weekday: piece.parts.recurrence = Recurrence(count, .week)
    case .date(_, let month, _): piece.parts.recurrence = Recurrence(count, month == nil ? .month : .year)
    default: return nil
    }
    return (piece.parts, piece.length + count)
  }

  /// "Every other week", "monthly", "once a year", "every 5,000 km or 12 months".
  func recurrence(at index: Int) -> (recurrence: Recurrence, length: Int)? {
    if let recurrence = Self.adverbs[self[index]] {
      // Not "the weekly report".
      return endsHour(at: index) || ["at", "or"].contains(self[index + 1]) ? (recurrence, 1) : nil
    }
    if has("twice a year", at: index) { return (Recurrence(6, .month), 3) }
    guard let start = has("once a", at: index) ? index + 2 : ["every", "each"].contains(self[index]) ? index + 1 : nil
    else { return nil }
    var places = [start]
    if self[start].first?.isNumber == true, let or = (start...start + 5).first(where: { self[$0] == "or" }) {
      places.append(or + (self[or + 1] == "every" ? 2 : 1))
    }
    for place in places {
      if let (period, length) = period(at: place) { return (period, place + length - index) }
    }
    return nil
  }

  /// "Month", "6 months", "other week". Of "2-3 years" it takes the shorter.
  func period(at index: Int) -> (period: Recurrence, length: Int)? {
    let ends = self[index].split { $0 == "-" || $0 == "–" }.map { $0.count <= 3 ? Int($0) : nil }
    let range = ends.count == 2 && ends[1] != nil ? ends[0].map { (value: $0, length: 1) } : nil
    var (count, length) = self[index] == "other" ? (2, 1) : range ?? number(at: index) ?? (1, 0)
    if length > 0, ["to", "or"].contains(self[index + length]), let upper = number(at: index + length + 1) {
      length += 1 + upper.length
    }
    guard (1...999).contains(count), let unit = Self.period(named: self[index + length]) else { return nil }
    count *= unit.count
    return (Recurrence(count, unit.unit), length + 1)
  }

  static func period(named word: String) -> Recurrence? {
    let single = word.hasSuffix("s") ? String(word.dropLast()) : word
    if single == "fortnight" { return Recurrence(2, .week) }
    return Recurrence.Unit(rawValue: ["yr": "year", "mo": "month", "wk": "week"][single] ?? single).map {
      Recurrence(1, $0)
    }
  }
}
