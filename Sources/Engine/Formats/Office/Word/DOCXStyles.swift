import FolioText
import FolioValues

/// What a Word document's styles mean for its text.
struct DOCXStyles {
  /// A paragraph's properties, with those that its style and the styles behind that supply.
  struct Paragraph {
    var style: String?
    var headingLevel: Int?
    var list: String?
    var listLevel: Int?
    var role: Block.Role?
    var format: RunFormat = RunFormat()

    fileprivate mutating func apply(_ properties: Element?) {
      // Word writes level 9 for body text, and list 0 for none.
      if let level = properties?.child("outlineLvl")?.number("val") {
        headingLevel = (0..<9).contains(level) ? level + 1 : nil
      }
      if let id = properties?.child("numPr")?.child("numId")?["val"] { list = id == "0" ? nil : id }
      if let level = properties?.child("numPr")?.child("ilvl")?.number("val") { listLevel = min(max(level, 0), 8) }
    }
  }

  private static let longestChain: Int = 12

  private var definitions: [String: Element] = [:]
  private var paragraphs: [String: Paragraph] = [:]
  private var plain: Paragraph = Paragraph()

  init(_ styles: Element?) {
    let all = styles?.children("style") ?? []
    definitions = Dictionary(all.map { ($0["styleId"] ?? "", $0) }) { first, _ in first }
    plain.format = RunFormat().applying(styles?.child("docDefaults")?.descendant("rPr"))
    paragraphs = definitions.keys.reduce(into: [:]) { $0[$1] = resolved($1) }
    let normal = all.first { $0["type"] == "paragraph" && $0.isSet("default") }
    plain = normal?["styleId"].flatMap { paragraphs[$0] } ?? plain
  }

  func paragraph(_ properties: Element?) -> Paragraph {
    var paragraph = properties?.child("pStyle")?["val"].flatMap { paragraphs[$0] } ?? plain
    paragraph.apply(properties)
    return paragraph
  }

  func run(_ properties: Element?, in paragraph: Paragraph) -> RunFormat {
    chain(to: properties?.child("rStyle")?["val"]).reduce(paragraph.format) { $0.applying($1.child("rPr")) }
      .applying(properties)
  }

  /// The style and those that it is based on, the most basic first.
  private func chain(to id: String?) -> [Element] {
    guard let style = id.flatMap({ definitions[$0] }) else { return [] }
    return sequence(first: style) { $0.child("basedOn")?["val"].flatMap { definitions[$0] } }
      .prefix(Self.longestChain).reversed()
  }

  private func resolved(_ id: String) -> Paragraph {
    var paragraph = plain
    paragraph.style = id
    for style in chain(to: id) {
      // A style's id is in the author's language, but the names of the built-in ones are in English.
      let name = style.child("name")?["val"]?.lowercased() ?? ""
      if name.hasPrefix("heading ") { paragraph.headingLevel = UInt8(name.dropFirst(8)).map(Int.init) }
      if name.hasPrefix("toc ") || name.hasPrefix("index ") || name == "table of figures" { paragraph.role = .contents }
      if name == "bibliography" { paragraph.role = .references }
      paragraph.apply(style.child("pPr"))
      paragraph.format = paragraph.format.applying(style.child("rPr"))
    }
    return paragraph
  }
}

extension RunFormat {
  /// With Word's run properties laid over it.
  func applying(_ properties: Element?) -> RunFormat {
    var format = self
    var strikes: [Bool] = []
    for property in properties?.children ?? [] {
      switch property.name {
      case "vanish": format.isHidden = property.isOn
      case "strike", "dstrike": strikes.append(property.isOn)
      case "vertAlign":
        format.position =
          property["val"] == "superscript" ? .raised : property["val"] == "subscript" ? .lowered : .normal
      case "position":
        // In half points. Less only nudges the text.
        if let shift = property.number("val"), abs(shift) >= 6 { format.position = shift > 0 ? .raised : .lowered }
      case "rFonts": if let font = property["ascii"] ?? property["hAnsi"] { format.setFont(font) }
      default: break
      }
    }
    if !strikes.isEmpty { format.isStruck = strikes.contains(true) }
    return format
  }
}
