import Foundation

/// A file's front matter and body. The front matter is kept as lines, so whatever Folio does not know comes back
/// exactly as it was.
struct MarkdownText: Sendable, Hashable {
  private static let fence: String = "---"
  private static let byteOrderMark: Unicode.Scalar = "\u{FEFF}"

  var body: String
  private var lines: [String] = []
  private var usesCarriageReturns: Bool = false

  init(body: String) { self.body = body }

  init(parsing text: String) {
    var text = text
    if text.unicodeScalars.first == Self.byteOrderMark { text.unicodeScalars.removeFirst() }
    let windowsLines = text.split(separator: "\r\n" as Character, omittingEmptySubsequences: false)
    usesCarriageReturns = windowsLines.count > 1
    body = windowsLines.joined(separator: "\n")
    let all = body.lines
    func isFence(_ line: String) -> Bool { line.trimmed == Self.fence && line.hasPrefix("-") }
    guard all.first.map(isFence) == true, let end = all.dropFirst().firstIndex(where: isFence) else { return }
    // Prose between two rules is not front matter.
    guard end == 1 || all[1..<end].contains(where: { Self.key(of: $0) != nil }) else { return }
    lines = Array(all[1..<end])
    body = all[(end + 1)...].joined(separator: "\n")
  }

  var text: String {
    let whole = ([Self.fence] + lines + [Self.fence, body]).joined(separator: "\n")
    return usesCarriageReturns ? whole.lines.joined(separator: "\r\n") : whole
  }

  /// A value on its key's own line. Setting nil takes the key away.
  subscript(key: String) -> String? {
    get { range(of: key).map { Self.unquoted(lines[$0.lowerBound].drop { $0 != ":" }.dropFirst()) } }
    set { replace(key, with: newValue.map { ["\(key): \($0)"] } ?? []) }
  }

  /// The items under a key, after any value on its own line.
  func list(_ key: String) -> [String] {
    guard let range = range(of: key) else { return [] }
    let items = lines[range].dropFirst().map { Self.unquoted($0.trimmed.trimmingPrefix("-")) }
    return ([self[key] ?? ""] + items).filter { !$0.isEmpty }
  }

  mutating func setList(_ key: String, to items: [String]) {
    let quoted = items.map { "  - '\($0.oneLine.replacingOccurrences(of: "'", with: "''"))'" }
    replace(key, with: items.isEmpty ? [] : ["\(key):"] + quoted)
  }

  private mutating func replace(_ key: String, with new: [String]) {
    lines.replaceSubrange(range(of: key) ?? lines.count..<lines.count, with: new)
  }

  private func range(of key: String) -> Range<Int>? {
    guard let start = lines.firstIndex(where: { Self.key(of: $0) == key[...] }) else { return nil }
    return start..<start + 1 + lines[(start + 1)...].prefix { $0.first?.isWhitespace == true || $0.first == "-" }.count
  }

  private static func key(of line: String) -> Substring? {
    guard let colon = line.firstIndex(of: ":"), line.first?.isWhitespace == false else { return nil }
    return line[..<colon]
  }

  private static func unquoted(_ value: Substring) -> String {
    let value = String(value).trimmed
    guard value.count > 1, let quote = value.first, quote == value.last, "'\"".contains(quote) else { return value }
    let inner = String(value.dropFirst().dropLast())
    return quote == "'" ? inner.replacingOccurrences(of: "''", with: "'") : inner
  }
}
