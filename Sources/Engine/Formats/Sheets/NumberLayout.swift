/// Sets a number's digits in the places of one section of a format code.
struct NumberLayout {
  private typealias Token = NumberFormat.Token

  private let tokens: [NumberFormat.Token]

  init(_ tokens: [NumberFormat.Token]) { self.tokens = tokens }

  /// `value` is not negative.
  func text(of value: Double) -> String {
    var number = DecimalDigits(value)
    if tokens.contains(.general) { return tokens.map { $0 == .general ? Self.general(number) : $0.shown }.joined() }
    if let slash = tokens.firstIndex(of: .slash), slash > 0, tokens[slash - 1].isDigit, value < 1e12 {
      return fraction(value, slash: slash)
    }
    let end = tokens.firstIndex(where: { if case .exponent = $0 { true } else { false } }) ?? tokens.count
    let point = tokens[..<end].firstIndex(of: .point) ?? end
    let (whole, places) = (tokens[..<point], tokens[point..<end].count(where: \.isDigit))
    // Each comma that ends a run of digits divides by a thousand.
    let scalings = tokens[..<end].indices.count { index in
      tokens[index] == .comma && tokens[..<index].last { $0 != .comma }?.isDigit == true
        && tokens[index..<end].first { $0 != .comma }?.isDigit != true
    }
    number.shift(by: 2 * tokens.count { $0 == .percent } - 3 * scalings)
    var exponent = ""
    if end < tokens.count {
      let width = max(whole.count(where: \.isDigit), 1)
      number.round(toPlaces: width == 1 ? places + 1 - number.point : 15 - number.point)
      let power = number.isZero ? 0 : Int((Double(number.point - 1) / Double(width)).rounded(.down)) * width
      number.shift(by: -power)
      let sign = power < 0 ? "-" : tokens[end] == .exponent(showsPlus: true) ? "+" : ""
      exponent = "E" + sign + Self.fill(tokens[(end + 1)...], with: String(abs(power)), isGrouped: false)
    }
    number.round(toPlaces: places)
    var decimals = number.fraction[...]
    let rest = tokens[point..<end].map { token -> String in
      guard token.isDigit else { return token == .comma ? "" : token.shown }
      return decimals.popFirst().map(String.init) ?? (token == .digit("0") ? "0" : "")
    }
    let isGrouped = whole.indices.contains {
      tokens[$0] == .comma && whole[..<$0].contains(where: \.isDigit) && whole[$0...].contains(where: \.isDigit)
    }
    let hasPlaces = whole.contains(where: \.isDigit)
    return Self.fill(whole, with: hasPlaces ? number.whole : "", isGrouped: isGrouped)
      + (!hasPlaces && places > 0 ? number.whole : "")
      + rest.joined() + exponent
  }

  private static func general(_ number: DecimalDigits) -> String {
    guard (-9...21).contains(number.point) else {
      var mantissa = number
      mantissa.shift(by: 1 - number.point)
      return general(mantissa) + (number.point > 0 ? "E+" : "E") + String(number.point - 1)
    }
    return (number.whole.nonEmpty ?? "0") + (number.fraction.nonEmpty.map { "." + $0 } ?? "")
  }

  /// From the right. The first place takes all the digits that are left.
  private static func fill(_ places: ArraySlice<Token>, with digits: String, isGrouped: Bool) -> String {
    var (digits, pieces, written) = (digits, [String](), 0)
    let first = places.firstIndex(where: \.isDigit)
    func write(_ digit: Character) {
      pieces.append(String(digit) + (isGrouped && written > 0 && written % 3 == 0 ? "," : ""))
      written += 1
    }
    for index in places.indices.reversed() {
      guard places[index].isDigit else {
        if places[index] != .comma { pieces.append(places[index].shown) }
        continue
      }
      if let digit = digits.popLast() ?? (places[index] == .digit("0") ? "0" : nil) { write(digit) }
      while index == first, let digit = digits.popLast() { write(digit) }
    }
    return pieces.reversed().joined()
  }

  private func fraction(_ value: Double, slash: Int) -> String {
    let before = tokens[..<slash].dropLast(tokens[..<slash].reversed().prefix(while: \.isDigit).count)
    let below = tokens[(slash + 1)...].prefix { $0.isDigit || Int($0.shown) != nil }
    let hasWhole = before.contains(where: \.isDigit)
    var whole = hasWhole ? value.rounded(.down) : 0
    let part = value - whole
    let fixed = Int(below.prefix(4).map { $0 == .digit("0") ? "0" : $0.shown }.joined()).flatMap {
      $0 > 0 && below.first?.isDigit == false ? $0 : nil
    }
    func error(_ denominator: Int) -> Double {
      abs(part - (part * Double(denominator)).rounded() / Double(denominator))
    }
    let denominator = fixed ?? (1...[9, 9, 99, 999][min(below.count, 3)]).min { error($0) < error($1) - 1e-12 } ?? 1
    var numerator = Int((part * Double(denominator)).rounded())
    if hasWhole && numerator == denominator { (whole, numerator) = (whole + 1, 0) }
    let digits = whole > 0 || (hasWhole && numerator == 0) ? String(Int(whole)) : ""
    return Self.fill(before, with: digits, isGrouped: before.contains(.comma))
      + (numerator > 0 || !hasWhole ? "\(numerator)/\(denominator)" : "")
      + tokens[below.endIndex...].map(\.shown).joined()
  }
}

extension NumberFormat.Token {
  var isDigit: Bool { if case .digit = self { true } else { false } }

  /// What it stands for where it has no other meaning.
  var shown: String {
    switch self {
    case .literal(let text): text
    case .point: "."
    case .comma: ","
    case .percent: "%"
    case .slash: "/"
    default: ""
    }
  }
}
