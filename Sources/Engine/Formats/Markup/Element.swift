/// An element of XML or HTML with all that it holds, or a run of text. Names have no prefix.
struct Element {
  struct Attribute {
    let name: String
    let hasPrefix: Bool
    let value: String
  }

  /// Empty for text.
  let name: String
  var attributes: [Attribute] = []
  var children: [Element] = []
  /// The characters, if this is text.
  var content: String = ""

  subscript(attribute: String) -> String? { attributes.first { $0.name == attribute }?.value }

  /// As in `r:id` or `epub:type`, where the same name also has a meaning without its prefix.
  func prefixed(_ attribute: String) -> String? { attributes.first { $0.hasPrefix && $0.name == attribute }?.value }

  /// Only 32 bits are taken, so that sums and products of a few cannot overflow.
  func number(_ attribute: String) -> Int? { self[attribute].flatMap { Int32($0.cleaned) }.map(Int.init) }

  func isSet(_ attribute: String) -> Bool { self[attribute] == "1" || self[attribute] == "true" }

  /// The words of an attribute that lists several.
  func words(_ attribute: String) -> [String] {
    attributes.filter { $0.name == attribute }.flatMap { $0.value.split(whereSeparator: \.isWhitespace) }
      .map(String.init)
  }

  /// The children that are not text.
  var elements: [Element] { children.filter { !$0.name.isEmpty } }

  func child(_ name: String) -> Element? { children.first { $0.name == name } }

  func children(_ name: String) -> [Element] { children.filter { $0.name == name } }

  func descendant(_ name: String) -> Element? {
    for child in children {
      if let found = child.name == name ? child : child.descendant(name) { return found }
    }
    return nil
  }

  /// In the order of the document, those within each other too.
  func descendants(_ name: String) -> [Element] {
    children.flatMap { ($0.name == name ? [$0] : []) + $0.descendants(name) }
  }

  var text: String { children.reduce(into: content) { $0 += $1.text } }
}

/// Puts a parser's events together into an element.
struct ElementBuilder {
  /// libxml2's own limit. Readers walk an element by recursion, on threads with small stacks.
  private static let deepest: Int = 256

  private let limits: ReadingLimits
  private var open: [Element] = []

  init(limits: ReadingLimits) {
    var limits = limits
    limits.nesting = min(limits.nesting, Self.deepest)
    self.limits = limits
  }

  var isBuilding: Bool { !open.isEmpty }

  /// Gives the element when its end comes.
  mutating func take(_ event: MarkupParser.Event) throws -> Element? {
    switch event {
    case .open(let element):
      try limits.check(nesting: open.count + 1)
      open.append(element)
    case .text(let text):
      guard let last = open.indices.last else { break }
      if let run = open[last].children.indices.last, open[last].children[run].name.isEmpty {
        open[last].children[run].content += text
      } else {
        open[last].children.append(Element(name: "", content: text))
      }
    case .close:
      guard let element = open.popLast() else { break }
      guard let last = open.indices.last else { return element }
      open[last].children.append(element)
    }
    return nil
  }
}
