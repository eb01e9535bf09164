/// Counts the items of a Word document's lists as Word does. Lists that share a definition share their count.
struct DOCXNumbering {
  private struct List {
    let definition: String
    var levels: [Int: Element]
    var starts: [Int: Int] = [:]
    /// The levels that start again when this list first uses them.
    var restarts: Set<Int> = []

    func start(of level: Int) -> Int { starts[level] ?? levels[level]?.child("start")?.number("val") ?? 1 }
  }

  private var lists: [String: List] = [:]
  private var counts: [String: [Int: Int]] = [:]

  init(_ numbering: Element?) {
    let all = numbering?.children("abstractNum") ?? []
    let byID = Dictionary(all.map { ($0["abstractNumId"], $0) }) { first, _ in first }
    let byStyle = Dictionary(all.map { ($0.child("styleLink")?["val"], $0) }) { first, _ in first }
    for element in numbering?.children("num") ?? [] {
      guard let named = byID[element.child("abstractNumId")?["val"]] else { continue }
      let definition = named.child("numStyleLink")?["val"].flatMap { byStyle[$0] } ?? named
      let levels = definition.children("lvl").prefix(9).map { ($0.number("ilvl") ?? 0, $0) }
      var list = List(definition: definition["abstractNumId"] ?? "", levels: Dictionary(levels) { first, _ in first })
      for override in element.children("lvlOverride") {
        let level = override.number("ilvl") ?? 0
        if let own = override.child("lvl") { list.levels[level] = own }
        list.starts[level] = override.child("startOverride")?.number("val")
      }
      list.restarts = Set(list.starts.keys)
      lists[element["numId"] ?? ""] = list
    }
  }

  /// The bullet or number of a paragraph, with a space after it.
  mutating func nextMarker(of paragraph: DOCXStyles.Paragraph) -> String {
    guard let id = paragraph.list else { return "" }
    guard let list = lists[id] else { return "• " }
    let styled = list.levels.filter { $0.value.child("pStyle")?["val"].map { $0 == paragraph.style } == true }.keys
      .min()
    let level = paragraph.listLevel ?? styled ?? 0
    guard let own = list.levels[level], (0..<9).contains(level) else { return "• " }
    // A level starts again after any above it, unless it names the lowest that does that, or none.
    var count = (counts[list.definition] ?? [:]).filter { deeper, _ in
      deeper <= level || level >= list.levels[deeper]?.child("lvlRestart")?.number("val") ?? deeper
    }
    if lists[id]?.restarts.remove(level) != nil { count[level] = nil }
    for above in 0..<level where count[above] == nil { count[above] = list.start(of: above) }
    count[level] = count[level].map { $0 + 1 } ?? list.start(of: level)
    counts[list.definition] = count
    let pattern = String((own.child("lvlText")?["val"] ?? "").prefix(60))
    guard Self.format(of: own) != "bullet" else {
      // A tick or a box says something that a bullet does not.
      let shown = RunFormat().applying(own.child("rPr")).symbolFont?.shown(pattern) ?? pattern
      return ["☐", "☑", "☒", "✓", "✗"].contains(shown) ? shown + " " : "• "
    }
    let isLegal = own.child("isLgl")?.isOn == true
    let marker = (0...level).reduce(pattern) { pattern, level in
      let format = list.levels[level].map(Self.format) ?? ""
      let style = ListNumber(word: isLegal && format != "decimalZero" ? "decimal" : format)
      return pattern.replacing("%\(level + 1)", with: style.text(of: count[level] ?? 1))
    }
    return marker.cleaned.nonEmpty.map { $0 + " " } ?? ""
  }

  private static func format(of level: Element) -> String { level.descendant("numFmt")?["val"] ?? "decimal" }
}

extension ListNumber {
  /// From the name of one of Word's formats.
  init(word format: String) {
    let cyrillic = "абвгдежзиклмнопрстуфхцчшщыэюя"
    switch format {
    case "lowerLetter", "upperLetter": self.init(sample: format == "lowerLetter" ? "a" : "A", repeats: true)
    case "lowerRoman", "upperRoman": self = .roman(isUpper: format == "upperRoman")
    case "russianLower": self = .letters(cyrillic, repeats: true)
    case "russianUpper": self = .letters(cyrillic.uppercased(), repeats: true)
    case "chicago": self = .letters("*†‡§", repeats: true)
    case "decimalZero": self = .twoDigits
    case "ordinal": self = .ordinal
    case "cardinalText": self = .words(locale: "en")
    case "chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCountingThousand":
      self = .words(locale: "zh")
    case "none", "bullet": self = .none
    default: self = .decimal
    }
  }
}
