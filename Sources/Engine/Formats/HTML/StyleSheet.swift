/// The little of CSS that changes what a text says: what is hidden, struck out, raised or lowered, and how lists count.
struct StyleSheet {
  private struct Rule {
    let name: String
    /// Each `.class` and `#id` that the element must have.
    let marks: [String]
    let rank: (specificity: Int, order: Int)
    let declarations: [String: String]
  }

  private static let properties: Set<String> = [
    "display", "visibility", "text-decoration", "text-decoration-line", "vertical-align", "font-family", "white-space",
    "list-style", "list-style-type", "font-size", "position", "top", "bottom",
  ]
  private static let mostRulesForAKey: Int = 64

  /// By the first mark of their selector, or else its element's name.
  private var rules: [String: [Rule]] = [:]
  private var count: Int = 0

  /// Takes the rules whose selector names one element. Rules for some media only are left out.
  mutating func add(_ css: String) {
    var (selectors, body, depth): ([UInt8], [UInt8], Int) = ([], [], 0)
    for byte in Self.withoutComments(Array(css.utf8)) {
      if byte == "}" && depth > 0 { depth -= 1 }
      if depth > 0 {
        body.append(byte)
      } else if byte == "}" || byte == ";" {
        let names = String(decoding: selectors, as: UTF8.self).cleaned
        if !names.hasPrefix("@") { add(Self.declarations(in: String(decoding: body, as: UTF8.self)), for: names) }
        (selectors, body) = ([], [])
      } else if byte != "{" {
        selectors.append(byte)
      }
      if byte == "{" { depth += 1 }
    }
  }

  /// Takes a sheet that comes after this one.
  mutating func add(_ later: StyleSheet) {
    guard !rules.isEmpty else {
      self = later
      return
    }
    for (key, added) in later.rules {
      let (room, count) = (Self.mostRulesForAKey - rules[key, default: []].count, count)
      rules[key, default: []] += added.prefix(room).map {
        Rule(
          name: $0.name, marks: $0.marks, rank: ($0.rank.specificity, count + $0.rank.order),
          declarations: $0.declarations)
      }
    }
    count += later.count
  }

  /// What the sheet and the element's own `style` declare for it.
  func declarations(for element: Element) -> [String: String] {
    let own = element["style"].map(Self.declarations) ?? [:]
    guard !rules.isEmpty else { return own }
    let marks = element.words("class").prefix(32).map { "." + $0 } + (element["id"].map { ["#" + $0] } ?? [])
    return (marks + [element.name]).flatMap { rules[$0] ?? [] }
      .filter { ($0.name.isEmpty || $0.name == element.name) && $0.marks.allSatisfy(marks.contains) }
      .sorted { $0.rank < $1.rank }
      .reduce(into: [:]) { $0.merge($1.declarations) { $1 } }
      .merging(own) { $1 }
  }

  private mutating func add(_ declarations: [String: String], for selectors: String) {
    guard !declarations.isEmpty else { return }
    for selector in selectors.split(separator: ",") where !selector.contains(where: ":[*".contains) {
      let steps = selector.split(whereSeparator: " >+~".contains)
      // A rule that depends on what is around an element may show it, but is not trusted to hide or change it.
      let kept = declarations.filter { steps.count == 1 || ($0.key == "display" && $0.value != "none") }
      guard let last = steps.last, !kept.isEmpty else { continue }
      let name = last.prefix { $0 != "." && $0 != "#" }
      let marks = String(last[name.endIndex...]).replacing(".", with: " .").replacing("#", with: " #")
        .split(separator: " ").map(String.init)
      let key = marks.first ?? name.lowercased()
      guard rules[key, default: []].count < Self.mostRulesForAKey else { continue }
      count += 1
      let specificity = selector.count { $0 == "#" } * 100 + selector.count { $0 == "." } * 10 + (name.isEmpty ? 0 : 1)
      rules[key, default: []].append(
        Rule(
          name: name.lowercased(), marks: marks, rank: (specificity, count),
          declarations: steps.count == 1 ? kept : ["display": "inline"]))
    }
  }

  private static func declarations(in text: String) -> [String: String] {
    var found: [String: String] = [:]
    for declaration in text.utf8.split(separator: 0x3B) {
      let parts = declaration.split(separator: 0x3A, maxSplits: 1)
      guard parts.count == 2, case let name = String(decoding: parts[0], as: UTF8.self).cleaned.lowercased(),
        properties.contains(name)
      else { continue }
      let value = String(decoding: parts[1].prefix { $0 != "!" }, as: UTF8.self).cleaned.lowercased()
      found[name == "list-style" ? "list-style-type" : name == "text-decoration-line" ? "text-decoration" : name] =
        value
    }
    return found
  }

  private static func withoutComments(_ bytes: [UInt8]) -> [UInt8] {
    var (kept, rest) = ([UInt8](), bytes[...])
    while let start = rest.firstRange(of: "/*".utf8) {
      kept += rest[..<start.lowerBound]
      rest = rest[start.upperBound...].firstRange(of: "*/".utf8).map { rest[$0.upperBound...] } ?? []
    }
    // Old pages hide their styles from older browsers.
    return (kept + rest).replacing("<!--".utf8, with: []).replacing("-->".utf8, with: [])
  }
}
