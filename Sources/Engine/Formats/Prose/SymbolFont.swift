/// Fonts that draw other things in the places of letters: in Symbol, an m is μ.
enum SymbolFont {
  case symbol
  case wingdings
  case wingdings2
  /// A font of pictures for which Folio has no table.
  case other

  /// From 0x20 to 0x7E, and from 0xA0 to 0xFE. The pieces of tall brackets are given as the brackets.
  private static let symbols: [UInt32: Unicode.Scalar] = table([
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑((([[[{{{|",
    0xF1: "⟩∫⌠⎮⌡)))]]]}}}",
  ])
  /// The pictures that carry meaning in a text: boxes, ticks, arrows, numbers and bullets.
  private static let dingbats: [UInt32: Unicode.Scalar] = table([
    0x20: " ✏✂✁", 0x28: "☎✆✉✉", 0x36: "⌛⌨", 0x3F: "✍", 0x43: "👍👎☜☞☝☟", 0x4A: "☺😐☹💣☠", 0x51: "✈☼💧❄",
    0x6C: "●❍■☐☐☐☐⬧⧫◆❖⬥☒", 0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x9E: "·•▪○○○◉◎○▪☐", 0xAB: "★",
    0xD7: "⮘➢", 0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳", 0xFB: "✗✓☒☑",
  ])
  private static let moreDingbats: [UInt32: Unicode.Scalar] = table([
    0x20: " ", 0x4F: "✗✓☒☑☒☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x97: "•●", 0xA3: "☐",
  ])

  init?(named name: String) {
    switch name.lowercased().filter({ $0.isLetter || $0.isNumber }) {
    case "symbol", "symbolmt": self = .symbol
    case "wingdings": self = .wingdings
    case "wingdings2": self = .wingdings2
    case "wingdings3", "webdings", "mtextra": self = .other
    default: return nil
    }
  }

  /// What the font shows for this text, with U+FFFD where that is not known. Word also writes its codes from U+F000.
  func shown(_ text: String) -> String {
    let table: [UInt32: Unicode.Scalar] =
      switch self {
      case .symbol: Self.symbols
      case .wingdings: Self.dingbats
      case .wingdings2: Self.moreDingbats
      case .other: [:]
      }
    let scalars = text.unicodeScalars.map { scalar -> Unicode.Scalar in
      let isCode = (0x21...0xFF).contains(scalar.value) || (0xF020...0xF0FF).contains(scalar.value)
      return isCode && scalar.value != 0xA0 ? table[scalar.value & 0xFF] ?? "\u{FFFD}" : scalar
    }
    return String(String.UnicodeScalarView(scalars))
  }

  private static func table(_ runs: [UInt32: String]) -> [UInt32: Unicode.Scalar] {
    Dictionary(runs.flatMap { zip($0.key..., $0.value.unicodeScalars) }) { first, _ in first }
  }
}
