/// What a run's formatting does to the reading of its text.
struct RunFormat {
  var isHidden: Bool = false
  var isStruck: Bool = false
  var position: InlineText.Position = .normal
  var symbolFont: SymbolFont?
  var isMonospaced: Bool = false

  mutating func setFont(_ name: String) {
    let lowered = name.lowercased()
    symbolFont = SymbolFont(named: lowered)
    isMonospaced =
      ["mono", "courier", "consol", "menlo", "code"].contains(where: lowered.contains) && !lowered.contains("monotype")
      && !lowered.contains("unicode")
  }
}
