import FolioCore

/// The part of JSON Schema that every engine can hold a reply to.
package indirect enum JSONSchema: Sendable, Hashable {
  package struct Property: Sendable, Hashable {
    package let name: String
    package let schema: JSONSchema
    package let description: String?
    package let isRequired: Bool

    package init(_ name: String, _ schema: JSONSchema, description: String? = nil, required: Bool = true) {
      self.name = name
      self.schema = schema
      self.description = description
      isRequired = required
    }
  }

  /// A word, with what stands between it and the word before.
  package struct Piece: Sendable, Hashable {
    package let gap: String
    package let word: String

    package init(_ word: String, after gap: String) {
      self.word = word
      self.gap = gap
    }
  }

  case string
  /// One of these strings.
  case choice([String])
  /// A run of these pieces, or nothing. Only llama.cpp holds a model to it; to other engines it is any string.
  case stretch(of: [Piece])
  case integer
  case number
  case boolean
  /// Only llama.cpp holds a model to `isFilled`, which forbids an empty one.
  case array(of: JSONSchema, isFilled: Bool = false)
  /// A model writes the properties in this order, the required ones first.
  case object([Property])
  case anyOf([JSONSchema])

  package var json: JSONValue {
    switch self {
    case .string, .stretch: ["type": "string"]
    case .choice(let choices): ["type": "string", "enum": .array(choices.map(JSONValue.string))]
    case .integer: ["type": "integer"]
    case .number: ["type": "number"]
    case .boolean: ["type": "boolean"]
    case .array(let item, _): ["type": "array", "items": item.json]
    case .anyOf(let options): ["anyOf": .array(options.map(\.json))]
    case .object(let properties):
      [
        "type": "object",
        "properties": .object(
          properties.map {
            .init($0.name, $0.schema.json.adding(["description": $0.description.map(JSONValue.string)]))
          }),
        "required": .array(properties.filter(\.isRequired).map { .string($0.name) }),
        "additionalProperties": false,
      ]
    }
  }
}
