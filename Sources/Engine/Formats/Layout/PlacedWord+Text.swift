import PDFWire

extension PageWords {
  /// What one of the words shows, cleaned, and how many of its characters are not known.
  func shown(at index: Int) -> (text: String, unknown: Int) {
    let word = words[index]
    guard !word.symbolFont.isEmpty || word.text.utf8.contains(where: { $0 >= 0x7F }) else {
      return (word.text.cleaned, 0)
    }
    let isInLine =
      index > 0 && words[index - 1].box.left < word.box.left
      && abs(words[index - 1].box.midY - word.box.midY) < word.size / 2
      && word.box.left - words[index - 1].box.right < word.size * 0.66
    return word.shown(mayBeBullet: word.text.unicodeScalars.count == 1 && !isInLine)
  }
}

extension PlacedWord {
  /// In ems. Symbol's letters and signs are narrower, and the pictures of Wingdings wider.
  private static let widestSymbol: Float = 0.81

  fileprivate func shown(mayBeBullet: Bool) -> (text: String, unknown: Int) {
    // A PDF writes a font's name as in `ABCDEF+Wingdings-Regular` or `Symbol,Bold`.
    let name = String(symbolFont.split(separator: "+").last?.prefix { $0 != "-" && $0 != "," } ?? "")
    let named = name.isEmpty ? nil : SymbolFont(named: name)
    var (shown, unknown) = (String.UnicodeScalarView(), 0)
    for scalar in text.unicodeScalars {
      let font = name == "OpenSymbol" ? fontReplaced(at: scalar) : named
      // Where the file names a symbol rightly, it may be one that also has a code in the font.
      let isNamed = font == .symbol && "°±×÷¬µ®©·-*~".unicodeScalars.contains(scalar)
      let mapped = isNamed ? nil : font?.shown(String(scalar)).unicodeScalars.first
      switch (mapped ?? scalar).value {
      // A soft hyphen in a PDF is a printed one.
      case 0xAD, 0xF02D: shown.append("-")
      // Fonts of pictures put their bullets on private or control codes.
      case 0x7F...0x9F where mayBeBullet, 0xE000...0xF8FF where mayBeBullet, 0xFFFD where mayBeBullet && font != nil:
        shown.append("•")
      case 0xFFFD, 0xE000...0xF8FF:
        shown.append("\u{FFFD}")
        unknown += 1
      default: shown.append(mapped ?? scalar)
      }
    }
    return (String(shown).cleaned, unknown)
  }

  /// LibreOffice draws both Symbol and Wingdings with OpenSymbol, and leaves their codes in the file: μ is an m.
  private func fontReplaced(at scalar: Unicode.Scalar) -> SymbolFont? {
    let isCode =
      (0xF020...0xF0FF).contains(scalar.value) || (scalar.isASCII && scalar.isLetter)
      || "£³¹»".unicodeScalars.contains(scalar)
    guard isCode else { return nil }
    let advance = (turns.isMultiple(of: 2) ? box.width : box.height) / Float(text.unicodeScalars.count)
    // Symbol has only a club and the pieces of brackets where Wingdings has its narrow bullets and crosses.
    let isPicture =
      advance > size * Self.widestSymbol || [0xA7, 0x9F].contains(scalar.value & 0xFF) || scalar.value & 0xFF > 0xE5
    return isPicture ? .wingdings : .symbol
  }
}
