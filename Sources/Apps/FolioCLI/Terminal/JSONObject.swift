import Foundation

/// An object for `--json`. A nil value is printed as null, where a synthesised `Encodable` would leave it out.
struct JSONObject: Encodable, ExpressibleByDictionaryLiteral {
  private struct Name: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  private var fields: [String: (any Encodable)?]

  init(dictionaryLiteral pairs: (String, (any Encodable)?)...) { fields = Dictionary(pairs) { $1 } }

  func merging(_ other: JSONObject) -> JSONObject {
    var merged = self
    merged.fields.merge(other.fields) { $1 }
    return merged
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: Name.self)
    for (name, value) in fields {
      if let value {
        try container.encode(value, forKey: Name(stringValue: name))
      } else {
        try container.encodeNil(forKey: Name(stringValue: name))
      }
    }
  }

  /// One line. JSON allows C1 controls and line separators unescaped, but terminals act on them.
  func line() throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    encoder.dateEncodingStrategy = .iso8601
    var line = String.UnicodeScalarView()
    for scalar in String(decoding: try encoder.encode(self), as: UTF8.self).unicodeScalars {
      switch scalar.value {
      case 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069:
        line += String(format: "\\u%04x", scalar.value).unicodeScalars
      default: line.append(scalar)
      }
    }
    return String(line)
  }
}
