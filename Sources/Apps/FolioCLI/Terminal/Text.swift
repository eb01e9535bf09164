/// Styled text that is safe for a terminal: control characters are gone by the time it exists.
///
///     console.print("\(document.name, .bold), p. \(page.label)")
struct Text: Sendable, Equatable, ExpressibleByStringInterpolation {
  /// The raw values are ANSI codes.
  enum Style: String, Sendable {
    case plain = ""
    case bold = "1"
    case dim = "2"
    case highlight = "1;33"
    case failure = "31"
    case success = "32"
    case warning = "33"
    case accent = "36"
  }

  struct Run: Sendable, Equatable {
    var string: String
    let style: Style
  }

  struct StringInterpolation: StringInterpolationProtocol {
    var text: Text = Text("")

    init(literalCapacity: Int, interpolationCount: Int) {}
    mutating func appendLiteral(_ literal: String) { text += Text(literal) }
    mutating func appendInterpolation(_ other: Text) { text += other }
    mutating func appendInterpolation(_ value: some CustomStringConvertible, _ style: Style = .plain) {
      text += Text(value.description, style)
    }
  }

  private(set) var runs: [Run]

  init(_ string: some StringProtocol, _ style: Style = .plain) {
    var safe = String(string)
    if safe.unicodeScalars.contains(where: { Self.printable($0) != $0 }) {
      safe = String(String.UnicodeScalarView(safe.unicodeScalars.compactMap(Self.printable)))
    }
    runs = safe.isEmpty ? [] : [Run(string: safe, style: style)]
  }

  init(stringLiteral: String) { self.init(stringLiteral, .plain) }
  init(stringInterpolation: StringInterpolation) { self = stringInterpolation.text }

  var isEmpty: Bool { runs.isEmpty }
  var columns: Int { runs.reduce(0) { $0 + $1.string.reduce(0) { $0 + $1.columns } } }

  /// For names and titles, where a line break could pass for a line of Folio's own.
  var oneLine: Text {
    runs.map { Text(String($0.string.map { $0 == "\n" || $0 == "\t" ? " " : $0 }), $0.style) }.joined()
  }

  func rendered(inColour: Bool) -> String {
    runs.map { inColour && $0.style != .plain ? "\u{1B}[\($0.style.rawValue)m\($0.string)\u{1B}[0m" : $0.string }
      .joined()
  }

  func padded(to width: Int) -> Text { self + .spaces(width - columns) }

  func truncated(to width: Int) -> Text {
    guard columns > width else { return self }
    var (kept, room) = (Text(""), width - 1)
    for run in runs {
      let part = run.string.prefix { character in
        room -= character.columns
        return room >= 0
      }
      kept += Text(part, run.style)
    }
    return kept + "…"
  }

  static func spaces(_ count: Int) -> Text { Text(String(repeating: " ", count: max(count, 0))) }

  /// Adds one of `run`'s characters, which need no second check.
  mutating func append(_ character: Character, of run: Run) {
    if runs.last?.style != run.style { runs.append(Run(string: "", style: run.style)) }
    runs[runs.count - 1].string.append(character)
  }

  static func += (text: inout Text, more: Text) {
    for run in more.runs {
      if text.runs.last?.style == run.style {
        text.runs[text.runs.count - 1].string += run.string
      } else {
        text.runs.append(run)
      }
    }
  }

  static func + (text: Text, more: Text) -> Text {
    var sum = text
    sum += more
    return sum
  }

  /// Escape sequences can rewrite the screen, and direction overrides can disguise a line.
  private static func printable(_ scalar: Unicode.Scalar) -> Unicode.Scalar? {
    switch scalar.value {
    case 0x09, 0x0A: scalar
    case 0x0B, 0x0C, 0x85, 0x2028, 0x2029: "\n"
    case 0..<0x20, 0x7F...0x9F, 0x202A...0x202E, 0x2066...0x2069: nil
    default: scalar
    }
  }
}

extension [Text] {
  func joined(separator: Text = "") -> Text {
    enumerated().reduce(into: Text("")) { $0 += $1.offset == 0 ? $1.element : separator + $1.element }
  }
}

extension Character {
  /// The cells that a terminal gives it: two for East Asian scripts and emoji.
  var columns: Int {
    guard let scalar = unicodeScalars.first, !scalar.isASCII else { return 1 }
    switch scalar.value {
    case 0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE30...0xFE6F, 0xFF00...0xFF60,
      0xFFE0...0xFFE6, 0x20000...0x3FFFD:
      return 2
    default:
      return scalar.properties.isEmojiPresentation ? 2 : scalar.properties.generalCategory == .format ? 0 : 1
    }
  }
}
