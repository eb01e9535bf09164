import FolioValues
import Foundation

/// settings.json. Every call reads the file, so a change made by another process is seen at once.
package struct SettingsFile: Sendable {

  private let file: URL

  package init(_ file: URL) { self.file = file }

  package func value<Value>(_ setting: Setting<Value>) throws -> Value { try setting.value(from: load()[setting.name]) }

  package func set<Value>(_ setting: Setting<Value>, to value: Value) throws {
    try change { $0[setting.name] = try setting.json(for: value) }
  }

  /// Reads, changes and writes a value as one step, with other processes kept out.
  @discardableResult
  package func update<Value, Result>(_ setting: Setting<Value>, _ edit: (inout Value) throws -> Result) throws -> Result
  {
    try change { stored in
      var value = try setting.value(from: stored[setting.name])
      let result = try edit(&value)
      stored[setting.name] = try setting.json(for: value)
      return result
    }
  }

  package func load() throws -> [String: JSONValue] {
    guard let data = try AtomicFile.read(file), !data.isEmpty else { return [:] }
    guard let stored = try? JSONDecoder().decode([String: JSONValue].self, from: data) else {
      throw FolioError(
        .corrupt, "\(file.path) is not a JSON object.", next: "Correct it, or delete it to get the defaults.")
    }
    return stored
  }

  package func change<Result>(_ edit: (inout [String: JSONValue]) throws -> Result) throws -> Result {
    try FileLock.holding(file.deletingLastPathComponent().appendingPathComponent(".settings.lock")) {
      let before = try load()
      var stored = before
      let result = try edit(&stored)
      let encoder = JSONEncoder()
      encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
      if stored != before { try AtomicFile.write(encoder.encode(stored) + [UInt8(ascii: "\n")], to: file) }
      return result
    }
  }
}
