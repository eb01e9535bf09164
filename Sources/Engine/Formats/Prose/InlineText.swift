/// A line as it is gathered, with raised and lowered text spelled out so that it cannot read as another number.
struct InlineText {
  enum Position {
    case normal
    case raised
    case lowered
  }

  /// Raised by custom, and read as if they were not.
  private static let endings: Set<String> = ["st", "nd", "rd", "th", "er", "re", "ère", "ème", "TM", "SM"]
  /// Longer text is shifted only to make it small.
  private static let longestShifted: Int = 40

  private var text: String = ""
  private var shifted: String = ""
  private var position: Position = .normal
  /// Which next character would run into what was just written.
  private var avoids: (letters: Bool, digits: Bool) = (false, false)

  var isBlank: Bool { text.utf8.allSatisfy(\.isSpace) && shifted.utf8.allSatisfy(\.isSpace) }

  mutating func append(_ piece: String, at position: Position = .normal) {
    guard let first = piece.unicodeScalars.first else { return }
    if position != self.position { settle() }
    self.position = position
    guard position == .normal else {
      shifted += piece
      return
    }
    if (avoids.digits && first.isDigit) || (avoids.letters && first.isLetter) { text += " " }
    avoids = (false, false)
    text += piece
  }

  /// Adds a formula, apart from any letter or digit beside it.
  mutating func append(formula: String) {
    guard !formula.isEmpty else { return }
    settle()
    if let last = text.unicodeScalars.last, last.isDigit || last.isLetter, !formula.hasPrefix("^"),
      !formula.hasPrefix("_")
    {
      text += " "
    }
    text += formula
    avoids = (true, true)
  }

  /// The text so far, not yet cleaned.
  mutating func take() -> String {
    settle()
    defer { self = InlineText() }
    return text
  }

  private mutating func settle() {
    guard !shifted.isEmpty else { return }
    defer { shifted = "" }
    let core = shifted.cleaned
    let isMark = !core.unicodeScalars.contains { $0.isLetter || $0.isDigit } || core.hasPrefix("[")
    guard !isMark, core.utf8.count <= Self.longestShifted, !(position == .raised && Self.endings.contains(core)) else {
      avoids = (false, false)
      text += shifted
      return
    }
    let isNumber = core.utf8.allSatisfy(\.isDigit)
    let last = text.unicodeScalars.last ?? " "
    if position == .lowered, isNumber, let numerator = takeNumerator() {
      text += (text.unicodeScalars.last?.isDigit == true ? " " : "") + numerator + "/" + core
      avoids = (false, true)
    } else if position == .lowered, isNumber, last.isLetter || last == ")" {
      // As people type H2O.
      text += core
      avoids = (false, true)
    } else {
      text += (position == .raised ? "^" : "_") + Formula.group(core)
      avoids = (true, true)
    }
    if shifted.unicodeScalars.last?.properties.isWhitespace == true { text += " " }
  }

  /// A fraction is often typed as a raised number, a slash and a lowered one.
  private mutating func takeNumerator() -> String? {
    guard let last = text.unicodeScalars.last, last == "/" || last == "⁄" else { return nil }
    let digits = text.unicodeScalars.dropLast().reversed().prefix(while: \.isDigit)
    guard !digits.isEmpty, text.unicodeScalars.dropLast(digits.count + 1).last == "^" else { return nil }
    let numerator = String(String.UnicodeScalarView(digits.reversed()))
    text.unicodeScalars.removeLast(digits.count + 2)
    return numerator
  }
}
