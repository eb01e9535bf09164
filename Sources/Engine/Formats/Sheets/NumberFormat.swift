/// One of Excel's format codes, such as `#,##0.00;(#,##0.00)`, which says how a cell's number shows.
struct NumberFormat {
  enum Token: Equatable {
    case literal(String)
    /// `0`, `#` or `?`.
    case digit(Character)
    case point
    case comma
    case percent
    case slash
    case exponent(showsPlus: Bool)
    case general
    /// A run of one letter, such as `yyyy`.
    case date(Character, count: Int)
    case elapsed(Character, count: Int)
    case dayHalf
  }

  private struct Section {
    var tokens: [Token] = []
    var condition: (operation: String, bound: Double)?
  }

  /// The codes that a file only numbers. Those for dates follow the computer's region, and here are ISO 8601.
  private static let builtIn: [Int: String] = [
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?",
    13: "# ??/??", 14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM",
    20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 32: "h:mm", 33: "h:mm:ss", 37: "#,##0;(#,##0)",
    38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)", 41: "#,##0;(#,##0);-",
    42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-", 44: "$#,##0.00;$(#,##0.00);$-", 45: "mm:ss", 46: "[h]:mm:ss",
    47: "mm:ss.0", 48: "##0.0E+0",
  ]
  /// Excel's limit.
  private static let longestCode: Int = 255

  private var sections: [Section] = [Section()]

  init(builtIn number: Int) {
    let isEastAsianDate = (27...36).contains(number) || (50...58).contains(number)
    self.init(Self.builtIn[number] ?? (isEastAsianDate ? "yyyy-mm-dd" : "General"))
  }

  init(_ code: String) {
    var rest = (code.isEmpty ? "General" : code).prefix(Self.longestCode)
    while let character = rest.popFirst() {
      if character == ";" {
        sections.append(Section())
      } else if character == "[" {
        let inside = rest.prefix { $0 != "]" }
        rest = rest.dropFirst(inside.count + 1)
        take(bracketed: inside)
      } else if let token = Self.token(character, before: &rest) {
        sections[sections.count - 1].tokens.append(token)
      }
    }
  }

  func text(of value: Double, from1904: Bool = false) -> String {
    guard value.isFinite else { return String(value) }
    let (tokens, showsSign) = section(for: value)
    let isDate = tokens.contains { if case .date = $0 { true } else if case .elapsed = $0 { true } else { false } }
    if isDate { return SerialDate(value, from1904: from1904, tokens: tokens)?.text ?? NumberFormat("").text(of: value) }
    let text = NumberLayout(tokens).text(of: abs(value))
    return showsSign && value < 0 && text.contains { $0.isNumber && $0 != "0" } ? "-" + text.drop { $0 == " " } : text
  }

  /// A section for negative numbers shows their sign in its own way.
  private func section(for value: Double) -> (tokens: [Token], showsSign: Bool) {
    let numeric = sections.prefix(3)
    if numeric.contains(where: { $0.condition != nil }) {
      let chosen = numeric.first { section in
        guard let (operation, bound) = section.condition else { return true }
        return operation.contains(value < bound ? "<" : value > bound ? ">" : "=")
      }
      let isForNegatives = chosen?.condition.map {
        $0.operation.hasPrefix("<") && $0.operation != "<>" && $0.bound <= 0
      }
      return (chosen?.tokens ?? [.general], isForNegatives != true)
    }
    if value < 0, numeric.count > 1 {
      // Colour alone is a common way to show a loss, and text has none.
      let hasMark = numeric[1].tokens.contains {
        if case .literal(let text) = $0 { !numeric[0].tokens.contains($0) && text != " " } else { false }
      }
      return (numeric[1].tokens, !hasMark)
    }
    return (numeric[value == 0 && numeric.count > 2 ? 2 : 0].tokens, true)
  }

  private mutating func take(bracketed inside: Substring) {
    let last = sections.count - 1
    let operation = inside.prefix(while: "<>=".contains)
    if inside.hasPrefix("$") {
      sections[last].tokens.append(.literal(String(inside.dropFirst().prefix { $0 != "-" })))
    } else if !operation.isEmpty, let bound = Double(inside.dropFirst(operation.count)) {
      sections[last].condition = (String(operation), bound)
    } else if let unit = inside.lowercased().first, "hms".contains(unit), inside.lowercased().allSatisfy({ $0 == unit })
    {
      sections[last].tokens.append(.elapsed(unit, count: inside.count))
    }
  }

  private static func token(_ character: Character, before rest: inout Substring) -> Token? {
    func skips(_ text: String) -> Bool {
      guard rest.prefix(text.count).lowercased() == text else { return false }
      rest = rest.dropFirst(text.count)
      return true
    }
    switch character.lowercased() {
    case "\"":
      let text = rest.prefix { $0 != "\"" }
      rest = rest.dropFirst(text.count + 1)
      return .literal(String(text))
    case "\\": return rest.popFirst().map { .literal(String($0)) }
    // Room for a character, and a character that fills the cell.
    case "_": return rest.popFirst().map { _ in .literal(" ") }
    case "*": return rest.popFirst().map { _ in .literal("") }
    case "0", "#", "?": return .digit(character)
    case ".": return .point
    case ",": return .comma
    case "%": return .percent
    case "/": return .slash
    case "@": return .general
    case "g" where skips("eneral"): return .general
    case "a" where skips("m/pm") || skips("/p"): return .dayHalf
    case "e" where skips("+"): return .exponent(showsPlus: true)
    case "e" where skips("-"): return .exponent(showsPlus: false)
    case let letter where ["y", "m", "d", "h", "s"].contains(letter):
      let run = rest.prefix { $0.lowercased() == letter }
      rest = rest.dropFirst(run.count)
      return .date(Character(letter), count: run.count + 1)
    default: return .literal(String(character))
    }
  }
}
