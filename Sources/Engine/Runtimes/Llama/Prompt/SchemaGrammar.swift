import FolioCore
import FolioInference

extension JSONSchema {
  /// The GBNF grammar of this schema's values. It allows no line breaks, which would only cost tokens.
  package var grammar: String { grammar(named: "root") }

  /// The grammar of any text in which each `<tool_call>` is followed by such a value and the closing tag. Rule
  /// `seenN` stands after the tag's first N characters.
  var grammarOfCalls: String {
    let tag = Array("<tool_call>")
    let steps = tag.indices.dropFirst().map { seen in
      let next = seen + 1 < tag.count ? "seen\(seen + 1)" : #""\n"? call "\n"? "</tool_call>" root"#
      return #"seen\#(seen) ::= "\#(tag[seen])" \#(next) | "<" seen1 | [^<\#(tag[seen])] root | """#
    }
    return ([#"root ::= "<" seen1 | [^<] root | """#] + steps + [grammar(named: "call")]).joined(separator: "\n")
  }

  private func grammar(named name: String) -> String {
    var rules: [String] = []
    let root = expression(adding: &rules)
    let shared = #"""
      string ::= "\"" ([^"\\\x00-\x1F\x7F] | "\\" (["\\/bfnrt] | "u" [0-9a-cA-Ce-fE-F] [0-9a-fA-F]{3}))* "\""
      integer ::= "-"? ("0" | [1-9] [0-9]{0,14})
      number ::= integer ("." [0-9]{1,15})?
      comma ::= "," " "?
      """#
    return (["\(name) ::= \(root)", shared] + rules).joined(separator: "\n") + "\n"
  }

  private func expression(adding rules: inout [String]) -> String {
    func named(_ body: String) -> String {
      if let same = rules.firstIndex(where: { $0.hasSuffix(" ::= " + body) }) { return "rule\(same)" }
      rules.append("rule\(rules.count) ::= \(body)")
      return "rule\(rules.count - 1)"
    }
    switch self {
    case .string: return "string"
    case .integer: return "integer"
    case .number: return "number"
    case .boolean: return #"("true" | "false")"#
    case .choice(let choices): return named(choices.map(Self.literal).joined(separator: " | "))
    case .stretch(let pieces):
      var (starts, rest) = ([#""""#], "")
      for piece in pieces.reversed() {
        starts.append(named(Self.inner(piece.word) + rest))
        rest = " (\(Self.inner(piece.gap)) \(starts[starts.count - 1]))?"
      }
      return named(#""\"" (\#(starts.joined(separator: " | "))) "\"""#)
    case .anyOf(let options): return named(options.map { $0.expression(adding: &rules) }.joined(separator: " | "))
    case .array(let schema, let isFilled):
      let item = schema.expression(adding: &rules)
      return named(#""[" (\#(item) (comma \#(item))*)\#(isFilled ? "" : "?") "]""#)
    case .object(let properties):
      let members = properties.map {
        ($0.isRequired, #"\#(Self.literal($0.name)) ":" " "? \#($0.schema.expression(adding: &rules))"#)
      }
      let (required, optional) = (members.filter(\.0).map(\.1), members.filter { !$0.0 }.map(\.1))
      func tail(from index: Int) -> String { optional[index...].map { " (comma \($0))?" }.joined() }
      let body =
        required.isEmpty
        ? "(" + (optional.indices.map { optional[$0] + tail(from: $0 + 1) } + [#""""#]).joined(separator: " | ") + ")"
        : required.joined(separator: " comma ") + tail(from: 0)
      return named(#""{" \#(body) "}""#)
    }
  }

  /// The same for a part of a string.
  private static func inner(_ part: String) -> String {
    JSONValue.string(String(JSONValue.string(part).text.unicodeScalars.dropFirst().dropLast())).text
  }

  /// Quoted twice: once as the JSON that the model writes, and once for the grammar, whose escapes are JSON's.
  private static func literal(_ string: String) -> String { JSONValue.string(JSONValue.string(string).text).text }
}
