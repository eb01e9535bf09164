/// Takes the marks out of a line of Markdown and leaves its words.
struct MarkdownInline {
  /// How far a closing mark may be from its opening one. It keeps a line of stray marks from taking quadratic time.
  private static let reach: Int = 1000
  private static let tags: Set<Substring> = Set(
    """
    a b big br center code del details div em font h1 h2 h3 h4 hr i img ins kbd li mark ol p picture pre s small \
    source span strong sub summary sup table tbody td th thead tr u ul
    """.split(separator: " "))

  private let bytes: [UInt8]
  private var text: [UInt8] = []
  /// Closing marks ahead, by where they start, with where they end.
  private var skips: [Int: Int] = [:]

  static func plainText(of line: String) -> String {
    var inline = MarkdownInline(bytes: Array(line.utf8))
    var index = 0
    while index < inline.bytes.count { index = inline.skips.removeValue(forKey: index) ?? inline.take(at: index) }
    return String(decoding: inline.text, as: UTF8.self).cleaned
  }

  private init(bytes: [UInt8]) { self.bytes = bytes }

  private func byte(_ index: Int) -> UInt8 { index >= 0 && index < bytes.count ? bytes[index] : 0x20 }

  private func ahead(of index: Int) -> ArraySlice<UInt8> { bytes[min(index, bytes.count)...].prefix(Self.reach) }

  /// Takes what starts at `index`, and returns where the next thing does.
  private mutating func take(at index: Int) -> Int {
    let mark = bytes[index]
    var next: Int?
    switch Unicode.Scalar(mark) {
    case "\\" where "\\`*_{}[]()#+-.!|<>~&$".utf8.contains(byte(index + 1)):
      text.append(bytes[index + 1])
      return index + 2
    case "`", "*", "_", "~": return takeRun(at: index)
    case "!" where byte(index + 1) == "[": next = takeLink(at: index + 1)
    case "[": next = takeLink(at: index)
    case "<": next = takeTag(at: index)
    case "&": next = Entities.decode(bytes, at: index, into: &text)
    default: break
    }
    if next == nil { text.append(mark) }
    return next ?? index + 1
  }

  private mutating func takeRun(at index: Int) -> Int {
    let mark = bytes[index]
    let run = bytes[index...].prefix { $0 == mark }
    let (length, end) = (run.count, run.endIndex)
    func isWord(_ index: Int) -> Bool { byte(index).isLetter || byte(index).isDigit }
    // 2*3*4 and snake_case_name are not emphasis.
    let opens = mark == "`" || (byte(end) != " " && (!isWord(index - 1) || (mark == "*" && length > 1)))
    let close = ahead(of: end).indices.first { start in
      bytes[start] == mark && bytes[start - 1] != mark && byte(start + length) != mark && skips[start] == nil
        && bytes[start...].starts(with: run) && (mark == "`" || bytes[start - 1] != " ")
        && (mark != "_" || !isWord(start + length))
    }
    guard opens, length <= 3, mark != "~" || length == 2, let close else {
      text += run
      return end
    }
    if mark == "`" {
      text += bytes[end..<close]
      return close + length
    }
    skips[close] = close + length
    return end
  }

  private mutating func takeLink(at index: Int) -> Int? {
    guard let close = matching(index, "[", "]") else { return nil }
    let isReference = byte(close + 1) == "[" && !byte(index - 1).isLetter && !byte(index + 1).isDigit
    guard let end = isReference ? matching(close + 1, "[", "]") : matching(close + 1, "(", ")") else { return nil }
    skips[close] = end + 1
    return index + 1
  }

  private func matching(_ index: Int, _ open: Unicode.Scalar, _ close: Unicode.Scalar) -> Int? {
    guard byte(index) == open else { return nil }
    var depth = 0
    return ahead(of: index).firstIndex { byte in
      depth += byte == open ? 1 : byte == close ? -1 : 0
      return depth == 0
    }
  }

  private mutating func takeTag(at index: Int) -> Int? {
    guard let end = ahead(of: index).firstIndex(of: 0x3E) else { return nil }
    let inside = bytes[(index + 1)..<end]
    let name = String(decoding: inside.drop { $0 == "/" }.prefix { $0 != " " && $0 != "/" }, as: UTF8.self).lowercased()
    if name == "http:" || name == "https:" {
      text += inside
    } else if ["br", "td", "th", "li", "p", "div"].contains(name) {
      text.append(0x20)
    } else if !Self.tags.contains(name[...]) && !name.hasPrefix("!--") {
      return nil
    }
    return end + 1
  }
}
