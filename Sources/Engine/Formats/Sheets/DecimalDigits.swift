/// A number's magnitude in decimal, to the 15 digits that spreadsheets keep, so that 2.675 rounds as it is written.
struct DecimalDigits {
  /// From the first that is not 0.
  private var digits: [UInt8]
  /// How many of them stand before the point. It may be negative, or more than there are.
  private(set) var point: Int

  init(_ value: Double) {
    let parts = abs(value).description.utf8.split(separator: 0x65)
    let mantissa = value.isFinite ? Array(parts[0]) : []
    let all = mantissa.filter(\.isDigit)
    digits = all.drop { $0 == "0" }.map { $0 - 0x30 }
    let exponent = parts.dropFirst().first.flatMap { Int(String(decoding: $0, as: UTF8.self)) } ?? 0
    point = digits.isEmpty ? 0 : mantissa.prefix(while: \.isDigit).count - (all.count - digits.count) + exponent
    round(toPlaces: 15 - point)
  }

  var isZero: Bool { digits.isEmpty }

  /// Without leading zeros, so empty below 1.
  var whole: String { Self.text((0..<max(point, 0)).map(digit)) }

  /// Without trailing zeros.
  var fraction: String { Self.text((min(point, digits.count)..<digits.count).map(digit)) }

  mutating func shift(by powers: Int) { point += isZero ? 0 : powers }

  /// Halves round away from zero.
  mutating func round(toPlaces places: Int) {
    let kept = point + places
    if kept < digits.count {
      let roundsUp = kept >= 0 && digits[kept] >= 5
      digits.removeLast(digits.count - max(kept, 0))
      if roundsUp {
        while digits.last == 9 { digits.removeLast() }
        if let last = digits.indices.last { digits[last] += 1 } else { (digits, point) = ([1], point + 1) }
      }
    }
    while digits.last == 0 { digits.removeLast() }
    if isZero { point = 0 }
  }

  private func digit(at index: Int) -> UInt8 { digits.indices.contains(index) ? digits[index] : 0 }

  private static func text(_ digits: [UInt8]) -> String { String(decoding: digits.map { $0 + 0x30 }, as: UTF8.self) }
}
