import FolioText

/// What a Word document's styles and numbering definitions mean for its text.
struct DOCXStyles {
  /// A paragraph's own properties, or a style's.
  struct Properties {
    var style: String?
    var headingLevel: Int?
    var list: String?
    var listLevel: Int?

    mutating func take(_ tag: MarkupScanner.Tag) {
      switch tag.name {
      case "pstyle", "basedon": style = tag["val"]
      case "outlinelvl": headingLevel = tag["val"].flatMap { UInt8($0) }.map { Int($0) + 1 }
      case "numid": list = tag["val"]
      case "ilvl": listLevel = tag["val"].flatMap { UInt8($0) }.map { min(Int($0), 8) }
      default: break
      }
    }
  }

  private struct Level {
    var format: String = "bullet"
    var pattern: String = ""
    var start: Int = 1
  }

  private var styles: [String: Properties] = [:]
  private var definitions: [String: [Int: Level]] = [:]
  private var definitionOfList: [String: String] = [:]
  private var counts: [String: [Int: Int]] = [:]

  init(styles: MarkupScanner?, numbering: MarkupScanner?) {
    var id = ""
    for (tag, _) in styles?.elements ?? [] {
      if tag.name == "style" { id = tag["styleid"] ?? "" }
      self.styles[id, default: Properties()].take(tag)
      // A style's id is in the author's language, but the names of the built-in ones are in English.
      if tag.name == "name", let name = tag["val"]?.lowercased(), name.hasPrefix("heading ") {
        self.styles[id]?.headingLevel = UInt8(name.dropFirst(8)).map(Int.init)
      }
    }
    var level = 0
    for (tag, _) in numbering?.elements ?? [] {
      switch tag.name {
      case "abstractnum": id = tag["abstractnumid"] ?? ""
      case "num": id = "list " + (tag["numid"] ?? "")
      case "abstractnumid": definitionOfList[String(id.dropFirst(5))] = tag["val"]
      case "lvl": level = tag["ilvl"].flatMap { Int($0) } ?? 0
      case "numfmt": definitions[id, default: [:]][level, default: Level()].format = tag["val"] ?? ""
      case "lvltext":
        definitions[id, default: [:]][level, default: Level()].pattern = String((tag["val"] ?? "").prefix(40))
      case "start":
        definitions[id, default: [:]][level, default: Level()].start = Int(tag["val"].flatMap { UInt16($0) } ?? 1)
      default: break
      }
    }
  }

  /// A paragraph's properties with those that its style and the styles behind that supply.
  func resolved(_ own: Properties) -> Properties {
    let chain = Array(sequence(first: own) { $0.style.flatMap { styles[$0] } }.prefix(10))
    // Word writes level 10 for body text, and list 0 for none.
    return Properties(
      headingLevel: chain.compactMap(\.headingLevel).first.flatMap { $0 < 10 ? $0 : nil },
      list: chain.compactMap(\.list).first.flatMap { $0 == "0" ? nil : $0 },
      listLevel: chain.compactMap(\.listLevel).first)
  }

  /// The bullet or number of a list's next item, with a space after it.
  mutating func nextMarker(in list: String, level: Int) -> String {
    let levels = definitions[definitionOfList[list] ?? ""] ?? [:]
    guard let own = levels[level], own.format != "bullet" else { return "• " }
    var count = (counts[list] ?? [:]).filter { $0.key <= level }
    count[level] = count[level].map { $0 + 1 } ?? own.start
    counts[list] = count
    let marker = (0...level).reduce(own.pattern) { pattern, level in
      pattern.replacing("%\(level + 1)", with: Self.text(of: count[level] ?? 1, format: levels[level]?.format ?? ""))
    }
    return marker.cleaned.nonEmpty.map { $0 + " " } ?? ""
  }

  private static func text(of number: Int, format: String) -> String {
    let letter = String(Unicode.Scalar(UInt8(0x61 + (number + 25) % 26)))
    let text = format.hasSuffix("Letter") ? letter : Numeral(value: number, isRoman: format.hasSuffix("Roman")).text
    return format.hasPrefix("upper") ? text.uppercased() : text
  }
}
