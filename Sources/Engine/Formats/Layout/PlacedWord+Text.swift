import PDFWire

extension PlacedWord {
  /// What the word shows, cleaned, and how many of its characters are not known.
  var shown: (text: String, unknown: Int) {
    guard !symbolFont.isEmpty || text.utf8.contains(where: { $0 >= 0x7F }) else { return (text.cleaned, 0) }
    let (font, isAlone) = (knownSymbolFont, text.unicodeScalars.count == 1)
    var (shown, unknown) = (String.UnicodeScalarView(), 0)
    for scalar in text.unicodeScalars {
      // Where the file names a symbol rightly, it may be one that also has a code in the font.
      let isNamed = font == .symbol && "°±×÷¬µ®©·-*~".unicodeScalars.contains(scalar)
      let mapped = isNamed ? nil : font?.shown(String(scalar)).unicodeScalars.first
      switch (mapped ?? scalar).value {
      // A soft hyphen in a PDF is a printed one.
      case 0xAD, 0xF02D: shown.append("-")
      // Fonts of pictures put their bullets on private or control codes.
      case 0x7F...0x9F where isAlone, 0xE000...0xF8FF where isAlone, 0xFFFD where isAlone && font != nil:
        shown.append("•")
      case 0xFFFD, 0xE000...0xF8FF:
        shown.append("\u{FFFD}")
        unknown += 1
      default: shown.append(mapped ?? scalar)
      }
    }
    return (String(shown).cleaned, unknown)
  }

  /// A PDF writes a font's name as in `ABCDEF+Wingdings-Regular` or `Symbol,Bold`.
  private var knownSymbolFont: SymbolFont? {
    symbolFont.split(separator: "+").last.flatMap { SymbolFont(named: String($0.prefix { $0 != "-" && $0 != "," })) }
  }
}
