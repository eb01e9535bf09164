import FolioText
import FolioValues

/// What an HTML element's name, attributes and style mean for its text.
extension Element {
  /// By the words of EPUB's `epub:type` and ARIA's `role`, and Project Gutenberg's class for its licence.
  static let roles: [String: Block.Role] = [
    "toc": .contents, "index": .contents, "loi": .contents, "lot": .contents, "landmarks": .contents,
    "navigation": .contents, "bibliography": .references, "biblioentry": .references, "footnote": .footnote,
    "footnotes": .footnote, "endnote": .footnote, "endnotes": .footnote, "rearnote": .footnote, "rearnotes": .footnote,
    "copyright-page": .frontMatter, "titlepage": .frontMatter, "title-page": .frontMatter, "colophon": .frontMatter,
    "halftitlepage": .frontMatter, "imprint": .frontMatter, "pg-boilerplate": .frontMatter,
  ]
  /// Ruby's readings would break up the words that they gloss.
  private static let unshown: Set<String> = [
    "title", "template", "script", "style", "rt", "rp", "desc", "datalist", "iframe", "audio", "video", "noframes",
    "xml",
  ]

  /// Its `epub:type` and `role`, as one list.
  var meanings: [String] {
    guard !attributes.isEmpty else { return [] }
    return (prefixed("type") == nil ? [] : words("type")) + words("role").map { String($0.trimmingPrefix("doc-")) }
      + words("class").filter { ["pg-boilerplate", "pagenum", "footnotes", "toc"].contains($0) }
  }

  var headingLevel: Int? {
    guard name.utf8.count == 2, name.utf8.first == 0x68, let level = Int(name.dropFirst()) else { return nil }
    return (1...6).contains(level) ? level : nil
  }

  func format(within outer: RunFormat, style: [String: String]) -> RunFormat {
    var format = outer
    switch name {
    case "s", "strike", "del": format.isStruck = true
    case "sup": format.position = .raised
    case "sub": format.position = .lowered
    case "font": if let face = self["face"] { format.setFont(String(face.prefix { $0 != "," })) }
    case "dialog": format.isHidden = self["open"] == nil
    default: format.isHidden = Self.unshown.contains(name)
    }
    if let family = style["font-family"] { format.setFont(String(family.prefix { $0 != "," })) }
    if style["text-decoration"]?.contains("line-through") == true { format.isStruck = true }
    if let position = position(by: style) { format.position = position }
    format.isHidden =
      format.isHidden || outer.isHidden || self["hidden"].map { $0 != "until-found" } == true
      || style["display"] == "none" || style["visibility"] == "hidden"
    return format
  }

  /// Converters raise and lower small type by a length. Type of another size is moved only to look better.
  private func position(by style: [String: String]) -> InlineText.Position? {
    func amount(_ property: String) -> Double? {
      style[property].flatMap { value in
        Double(value.prefix { "+-.0123456789".contains($0) }).map { value.hasSuffix("%") ? $0 / 100 : $0 }
      }
    }
    if style["vertical-align"] == "super" { return .raised }
    if style["vertical-align"] == "sub" { return .lowered }
    guard name == "span", style["font-size"] == "smaller" || amount("font-size") ?? 1 < 0.9 else { return nil }
    let offset = style["position"] == "relative" ? amount("top").map(-) ?? amount("bottom") : nil
    let rise = offset ?? amount("vertical-align") ?? 0
    return rise > 0.15 ? .raised : rise < -0.08 ? .lowered : nil
  }

  /// How a list or its item is numbered, if it says. A bullet is `.some(nil)`.
  func numbering(style: [String: String]) -> ListNumber?? {
    let kinds: [Substring: String] = [
      "decimal": "1", "decimal-leading-zero": "01", "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A",
      "upper-latin": "A", "lower-roman": "i", "upper-roman": "I", "none": "",
    ]
    let words = style["list-style-type"]?.split(separator: " ") ?? []
    if words.contains(where: { ["disc", "circle", "square"].contains($0) }) { return .some(nil) }
    if words.contains("lower-greek") { return .letters("αβγδεζηθικλμνξοπρστυφχψω", repeats: false) }
    let sample = words.compactMap { kinds[$0] }.first ?? self["type"].flatMap { $0.utf8.count == 1 ? $0 : nil }
    return sample.map { ListNumber(sample: $0) }
  }

  /// What a form's drop-down or list shows as chosen.
  var chosenOptions: String {
    let options = descendants("option")
    let chosen =
      options.filter { $0["selected"] != nil }.nonEmpty ?? (self["multiple"] == nil ? Array(options.prefix(1)) : [])
    return chosen.map { $0["label"] ?? $0.children.filter(\.name.isEmpty).map(\.content).joined() }.joined(
      separator: ", ")
  }
}
