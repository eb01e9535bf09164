import Foundation

/// JSON whose objects keep their order. Foundation's do not, and a schema's order is the order a model writes in.
package enum JSONValue: Sendable, Hashable {
  package struct Member: Sendable, Hashable {
    package let name: String
    package let value: JSONValue

    package init(_ name: String, _ value: JSONValue) {
      self.name = name
      self.value = value
    }
  }

  case null
  case bool(Bool)
  case number(Double)
  case string(String)
  case array([JSONValue])
  case object([Member])

  /// `.null` where there is no such member, so that look-ups chain.
  package subscript(name: String) -> JSONValue { members.first { $0.name == name }?.value ?? .null }

  package var members: [Member] { if case .object(let members) = self { members } else { [] } }
  package var elements: [JSONValue] { if case .array(let elements) = self { elements } else { [] } }
  package var string: String? { if case .string(let string) = self { string } else { nil } }
  package var number: Double? { if case .number(let number) = self { number } else { nil } }
  package var integer: Int? { number.flatMap(Int.init(exactly:)) }

  /// This object with more members. Nil values are left out.
  package func adding(_ more: KeyValuePairs<String, JSONValue?>) -> JSONValue {
    .object(members + more.compactMap { name, value in value.map { Member(name, $0) } })
  }

  package var text: String {
    switch self {
    case .null: "null"
    case .bool(let value): String(value)
    case .number(let value): integer.map(String.init) ?? (value.isFinite ? String(value) : "null")
    case .string(let value): Self.quote(value)
    case .array(let elements): "[" + elements.map(\.text).joined(separator: ",") + "]"
    case .object(let members):
      "{" + members.map { "\(Self.quote($0.name)):\($0.value.text)" }.joined(separator: ",") + "}"
    }
  }

  private static func quote(_ string: String) -> String {
    var quoted = "\"".unicodeScalars
    for scalar in string.unicodeScalars {
      switch scalar {
      case "\"", "\\": quoted += ["\\", scalar]
      case "\n": quoted += ["\\", "n"]
      case ..<" ": quoted += String(format: "\\u%04x", scalar.value).unicodeScalars
      default: quoted.append(scalar)
      }
    }
    return String(quoted + ["\""])
  }
}

extension JSONValue: Decodable {
  /// Nil when the text is not JSON. Members come out sorted by name.
  package init?(parsing text: some StringProtocol) {
    guard let value = try? JSONDecoder().decode(JSONValue.self, from: Data(text.utf8)) else { return nil }
    self = value
  }

  package init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if container.decodeNil() {
      self = .null
    } else if let string = try? container.decode(String.self) {
      self = .string(string)
    } else if let number = try? container.decode(Double.self) {
      self = .number(number)
    } else if let bool = try? container.decode(Bool.self) {
      self = .bool(bool)
    } else if (try? decoder.unkeyedContainer()) != nil {
      self = .array(try container.decode([JSONValue].self))
    } else {
      self = .object(try container.decode([String: JSONValue].self).sorted { $0.key < $1.key }.map(Member.init))
    }
  }
}

extension JSONValue: ExpressibleByStringLiteral, ExpressibleByBooleanLiteral, ExpressibleByArrayLiteral,
  ExpressibleByDictionaryLiteral
{
  package init(_ integer: Int) { self = .number(Double(integer)) }
  package init(stringLiteral value: String) { self = .string(value) }
  package init(booleanLiteral value: Bool) { self = .bool(value) }
  package init(arrayLiteral elements: JSONValue...) { self = .array(elements) }
  package init(dictionaryLiteral pairs: (String, JSONValue)...) { self = .object(pairs.map(Member.init)) }
}
