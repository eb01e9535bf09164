/// Cuts HTML or XML into tags and text. It takes any input, as browsers do, since EPUB chapters are often not
/// well-formed. It skips the document type, so nothing that one declares is ever expanded or fetched.
struct MarkupScanner: Sequence, IteratorProtocol {
  struct Tag {
    /// In lowercase and without a namespace prefix, as are the attributes' names.
    let name: String
    var attributes: [String: String] = [:]
    /// True for `<name/>`.
    var isEmpty: Bool = false

    subscript(attribute: String) -> String? { attributes[attribute] }

    /// True when an attribute that holds a list of words has this one.
    func lists(_ word: String, in attribute: String) -> Bool {
      attributes[attribute]?.split(separator: " ").contains(word[...]) ?? false
    }
  }

  enum Token {
    case open(Tag)
    case close(String)
    case text([UInt8])
  }

  private let bytes: [UInt8]
  private(set) var position: Int = 0

  /// `bytes` are UTF-8.
  init(_ bytes: [UInt8]) { self.bytes = bytes }

  mutating func next() -> Token? {
    while position < bytes.count {
      if !startsMarkup(at: position) {
        let start = position
        repeat { position += 1 } while position < bytes.count && !startsMarkup(at: position)
        return .text(decoded(start..<position))
      } else if take("<!--") {
        skip(past: "-->")
      } else if take("<![CDATA[") {
        return .text(Array(bytes[skip(past: "]]>")]))
      } else if take("</") {
        defer { skip(past: ">") }
        return .close(name())
      } else if take("<!") || take("<?") {
        skipDeclaration()
      } else {
        return .open(tag())
      }
    }
    return nil
  }

  private func startsMarkup(at index: Int) -> Bool {
    guard bytes[index] == "<", index + 1 < bytes.count else { return false }
    let next = bytes[index + 1]
    return next.isLetter || next == "/" || next == "!" || next == "?"
  }

  private mutating func tag() -> Tag {
    position += 1
    // Word has a <w:style>, which holds elements.
    let isCode = matches("script", at: position) || matches("style", at: position)
    var tag = Tag(name: name())
    while position < bytes.count, !take(">") {
      tag.isEmpty = take("/")
      let attribute = name()
      advance(while: \.isSpace)
      if take("=") {
        advance(while: \.isSpace)
        let value = take("\"") ? skip(past: "\"") : take("'") ? skip(past: "'") : advance { !$0.isSpace && $0 != ">" }
        // A picture can be written out in an attribute.
        if value.count < 4096 { tag.attributes[attribute] = String(decoding: decoded(value), as: UTF8.self) }
      } else if !attribute.isEmpty {
        tag.attributes[attribute] = ""
      }
    }
    if isCode && !tag.isEmpty && (tag.name == "script" || tag.name == "style") {
      skip(past: "</" + tag.name)
      skip(past: ">")
      tag.isEmpty = true
    }
    return tag
  }

  private mutating func name() -> String {
    let whole = bytes[advance { !$0.isSpace && $0 != ">" && $0 != "/" && $0 != "=" }]
    let local = whole.lastIndex(of: 0x3A).map { whole[($0 + 1)...] } ?? whole
    return String(unsafeUninitializedCapacity: local.count) { $0.initialize(from: local.lazy.map(\.lowercased)).index }
  }

  /// A document type may hold declarations of its own between square brackets.
  private mutating func skipDeclaration() {
    let opening = advance { $0 != ">" && $0 != "[" }
    if bytes[opening].prefix(7).map(\.lowercased).elementsEqual("doctype".utf8), take("[") { skip(past: "]") }
    skip(past: ">")
  }

  private func matches(_ text: String, at start: Int) -> Bool {
    var index = start
    for byte in text.utf8 {
      guard index < bytes.count, bytes[index].lowercased == byte.lowercased else { return false }
      index += 1
    }
    return true
  }

  private mutating func take(_ text: String) -> Bool {
    guard matches(text, at: position) else { return false }
    position += text.utf8.count
    return true
  }

  @discardableResult
  private mutating func advance(while test: (UInt8) -> Bool) -> Range<Int> {
    let start = position
    while position < bytes.count && test(bytes[position]) { position += 1 }
    return start..<position
  }

  /// Returns what came before `ending`.
  @discardableResult
  private mutating func skip(past ending: String) -> Range<Int> {
    let (start, first) = (position, ending.utf8.first)
    while position < bytes.count && !(bytes[position] == first && matches(ending, at: position)) { position += 1 }
    defer { position = Swift.min(position + ending.utf8.count, bytes.count) }
    return start..<position
  }

  private func decoded(_ range: Range<Int>) -> [UInt8] {
    var text: [UInt8] = []
    var start = range.lowerBound
    while start < range.upperBound, let mark = bytes[start..<range.upperBound].firstIndex(of: 0x26) {
      text += bytes[start..<mark]
      let end = Entities.decode(bytes, at: mark, into: &text)
      if end == nil { text.append(0x26) }
      start = Swift.min(end ?? mark + 1, range.upperBound)
    }
    return text + bytes[start..<range.upperBound]
  }
}

extension MarkupScanner {
  /// Every start tag, with the text that follows it up to the next tag. It suits files that are flat lists.
  var elements: [(tag: Tag, text: String)] {
    var elements: [(tag: Tag, text: String)] = []
    var isOpen = false
    for token in self {
      switch token {
      case .open(let tag):
        elements.append((tag, ""))
        isOpen = !tag.isEmpty
      case .close: isOpen = false
      case .text(let text): if isOpen { elements[elements.count - 1].text += String(decoding: text, as: UTF8.self) }
      }
    }
    return elements
  }
}
