import FolioCore
import FolioInference
import Foundation

/// Parts a model's stream into words and tool calls. Where the stream was cut into pieces makes no difference.
struct ToolCallParser {
  enum Item: Equatable {
    case text(String)
    case call(name: String, arguments: String)
    /// A block that holds no call that can be read.
    case malformed
  }

  private static let function: String = "<function="
  private static let response: String = "<tool_response>"
  /// Qwen at times leaves out the outer tags, and any model may invent a tool's response.
  private static let blocks: [String: String] = [
    "<tool_call>": "</tool_call>", function: "</function>", response: "</tool_response>",
  ]
  private static let markers: [String] = blocks.flatMap { [$0, $1] }

  private var scanner: MarkerScanner = MarkerScanner()
  private var opener: String?
  private var block: String = ""
  /// Small models forget the tags, so a reply that starts as JSON does is held until it is known. Nil after that.
  private var opening: String? = ""

  static func parse(_ text: String) -> [Item] {
    var parser = ToolCallParser()
    return parser.append(text) + parser.finish()
  }

  mutating func append(_ text: String) -> [Item] {
    scanner.append(text)
    var items: [Item] = []
    while true {
      let (text, marker) = scanner.next(among: opener.flatMap { Self.blocks[$0] }.map { [$0] } ?? Self.markers)
      if opener == nil { items += show(text) } else { block += text }
      guard let marker else { return items }
      items += opener == nil ? releaseOpening() : closeBlock()
      opener = opener == nil && Self.blocks[marker] != nil ? marker : nil
    }
  }

  /// A block that was left open counts only if the call in it is whole.
  mutating func finish() -> [Item] {
    let rest = scanner.finish()
    guard opener == nil else { return closeBlock() }
    // What is held back is the start of a marker, of which only a lone bracket could be anything else.
    return show(rest == "<" ? rest : "") + releaseOpening()
  }

  private mutating func show(_ text: String) -> [Item] {
    guard let held = opening.map({ $0 + text }) else { return text.isEmpty ? [] : [.text(text)] }
    let first = held.unicodeScalars.first { !$0.properties.isWhitespace }
    opening = first.map("{[`".unicodeScalars.contains) == false ? nil : held
    return opening == nil ? [.text(held)] : []
  }

  private mutating func releaseOpening() -> [Item] {
    defer { opening = nil }
    guard let held = opening, !held.isEmpty else { return [] }
    let isCall = held.contains("\"name\"") && (held.contains("\"arguments\"") || held.contains("\"parameters\""))
    return isCall ? Self.calls(in: held) : [.text(held)]
  }

  private mutating func closeBlock() -> [Item] {
    defer { block = "" }
    return opener == Self.response ? [] : Self.calls(in: (opener == Self.function ? Self.function : "") + block)
  }

  private static func calls(in block: String) -> [Item] {
    if block.trimmed.hasPrefix(function) { return block.components(separatedBy: function).dropFirst().map(xmlCall) }
    let json = block.trimmed.trimmingPrefix("```json").trimmingCharacters(in: CharacterSet(charactersIn: "`"))
    guard let value = JSONValue(parsing: json) else { return [.malformed] }
    let calls = if case .array(let elements) = value { elements } else { [value] }
    return calls.map { call in
      guard let name = call["name"].string else { return .malformed }
      let arguments = [call["arguments"], call["parameters"]].first { $0 != .null } ?? [:]
      return .call(name: name, arguments: arguments.string ?? arguments.text)
    }
  }

  /// `name><parameter=key>value</parameter>…`
  private static func xmlCall(_ text: String) -> Item {
    func split(_ text: String) -> (name: String, rest: String)? {
      let scalars = text.unicodeScalars
      return scalars.firstIndex(of: ">").map { (String(scalars[..<$0]).trimmed, String(scalars[$0...].dropFirst())) }
    }
    guard let (name, rest) = split(text) else { return .malformed }
    var members: [JSONValue.Member] = []
    for parameter in rest.components(separatedBy: "<parameter=").dropFirst() {
      guard let (key, value) = split(parameter), let end = value.range(of: "</parameter>") else { return .malformed }
      members.append(.init(key, .string(value[..<end.lowerBound].trimmingCharacters(in: .newlines))))
    }
    return .call(name: name, arguments: JSONValue.object(members.sorted { $0.name < $1.name }).text)
  }
}
