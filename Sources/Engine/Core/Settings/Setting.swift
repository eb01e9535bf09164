import FolioValues
import Foundation

/// A `Setting` of any type, for listing and for changing by name.
package protocol AnySetting: Sendable {
  var name: String { get }
  var help: String { get }
  /// The value in force, which is the default where nothing is stored.
  func json(stored: JSONValue?) throws -> JSONValue
  func parse(_ text: String) throws -> JSONValue
}

/// A typed key of settings.json.
package struct Setting<Value: Codable & Sendable>: AnySetting {
  package let name: String
  package let defaultValue: Value
  package let help: String
  private let expectation: String
  private let accepts: @Sendable (Value) -> Bool

  /// `expecting` finishes the sentence "NAME must be …".
  package init(
    _ name: String, default defaultValue: Value, help: String, expecting expectation: String? = nil,
    accepts: @escaping @Sendable (Value) -> Bool = { _ in true }
  ) {
    self.name = name
    self.defaultValue = defaultValue
    self.help = help
    self.expectation = expectation ?? (Value.self == Bool.self ? "true or false" : "a value like its default")
    self.accepts = accepts
  }

  package init(_ name: String, default defaultValue: Value, in range: ClosedRange<Value>, help: String)
  where Value: Comparable {
    let kind = Value.self == Int.self ? "a whole number" : "a number"
    self.init(
      name, default: defaultValue, help: help, expecting: "\(kind) from \(range.lowerBound) to \(range.upperBound)",
      accepts: { range.contains($0) })
  }

  package func json(stored: JSONValue?) throws -> JSONValue { try JSONValue(encoding: value(from: stored)) }

  /// Tries the text as a string, as JSON, and as a word for true or false.
  package func parse(_ text: String) throws -> JSONValue {
    let truth = ["on": true, "yes": true, "off": false, "no": false][text.lowercased()].map(JSONValue.bool)
    let readings: [JSONValue?] = [
      .string(text), JSONValue(parsing: text), truth,
      Double(text).map(JSONValue.number),
    ]
    guard let value = readings.lazy.compactMap({ try? $0?.decoded(as: Value.self) }).first else { throw refusal }
    return try json(for: value)
  }

  func json(for value: Value) throws -> JSONValue {
    guard accepts(value) else { throw refusal }
    return try JSONValue(encoding: value)
  }

  func value(from stored: JSONValue?) throws -> Value {
    guard let stored else { return defaultValue }
    guard let value = try? stored.decoded(as: Value.self), accepts(value) else {
      throw FolioError(
        .corrupt, "In settings.json, \(name) must be \(expectation).",
        next: "Correct it there, or reset it.", remedy: .resetSetting(name))
    }
    return value
  }

  private var refusal: FolioError {
    FolioError(.usage, "\(name) must be \(expectation).", next: "See what it does.", remedy: .listSettings)
  }
}
