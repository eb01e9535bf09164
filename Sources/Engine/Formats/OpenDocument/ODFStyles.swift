/// What an OpenDocument file's styles mean for its text.
struct ODFStyles {
  private static let longestChain: Int = 12

  /// By family and name.
  private var styles: [String: Element] = [:]
  private(set) var lists: [String: Element] = [:]
  /// How headings are numbered.
  private(set) var outline: Element?

  /// Takes the styles in `office:styles` or `office:automatic-styles`.
  mutating func add(_ group: Element?) {
    for style in group?.elements ?? [] {
      switch style.name {
      case "style": styles["\(style["family"] ?? "") \(style["name"] ?? "")"] = style
      case "list-style": lists[style["name"] ?? ""] = style
      case "outline-style": outline = style
      default: break
      }
    }
  }

  /// The style and those that it is based on, the most basic first.
  func chain(_ family: String, _ name: String?) -> [Element] {
    guard let name, let style = styles["\(family) \(name)"] else { return [] }
    return sequence(first: style) { $0["parent-style-name"].flatMap { styles["\(family) \($0)"] } }
      .prefix(Self.longestChain).reversed()
  }

  func format(_ family: String, _ name: String?, within outer: RunFormat) -> RunFormat {
    chain(family, name).compactMap { $0.child("text-properties") }.reduce(into: outer) { format, properties in
      if let line = properties["text-line-through-style"] { format.isStruck = line != "none" }
      if let display = properties["display"] { format.isHidden = display == "none" }
      if let font = properties["font-family"] ?? properties["font-name"] {
        // A second declaration of a font has its name with a digit joined on.
        let isNumbered = font.last?.isNumber == true && font.dropLast().last?.isLetter == true
        format.setFont(isNumbered ? String(font.dropLast()) : font)
      }
      if let position = properties["text-position"]?.prefix(while: { $0 != " " && $0 != "%" }) {
        let shift = position == "super" ? 33 : position == "sub" ? -33 : Double(position) ?? 0
        format.position = shift > 10 ? .raised : shift < -5 ? .lowered : .normal
      }
    }
  }
}
