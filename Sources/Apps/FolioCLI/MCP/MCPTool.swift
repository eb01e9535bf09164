import FolioCore
import FolioInference
import FolioKit

/// Something that a client may call. None changes anything, not even the history.
struct MCPTool: Sendable {
  typealias Progress = @Sendable (_ share: Double, _ status: String) async -> Void

  let name: String
  let title: String
  /// For the model.
  let purpose: String
  /// For the person, while it runs.
  let status: String
  /// Strings and integers.
  let parameters: [JSONSchema.Property]
  /// The schemas of the fields that a result always has.
  let fields: JSONValue
  let run: @Sendable (MCPArguments, MCPScope, Progress) async throws -> JSONObject

  var definition: JSONValue {
    [
      "name": .string(name), "title": .string(title), "description": .string(purpose),
      "inputSchema": JSONSchema.object(parameters).json, "outputSchema": Self.schema(fields),
      "annotations": ["readOnlyHint": true, "openWorldHint": false],
    ]
  }

  /// An object with at least these fields.
  static func schema(_ fields: JSONValue) -> JSONValue {
    ["type": "object", "properties": fields, "required": .array(fields.members.map { .string($0.name) })]
  }

  /// The result, as a line of JSON.
  func line(_ arguments: MCPArguments, _ scope: MCPScope, _ progress: Progress) async throws -> String {
    try await run(arguments, scope, progress).line()
  }
}

/// A call's arguments, checked against the tool's parameters.
struct MCPArguments: Sendable {
  private let values: JSONValue

  init(_ values: JSONValue, for tool: MCPTool) throws {
    func complaint(_ cause: String) -> FolioError {
      FolioError(.usage, cause, next: "\(tool.name) takes \(tool.parameters.map(\.name).joined(separator: ", ")).")
    }
    if let other = values.members.first(where: { member in !tool.parameters.contains { $0.name == member.name } }) {
      throw complaint("There is no argument “\(other.name.prefix(40))”.")
    }
    for parameter in tool.parameters {
      let value = values[parameter.name]
      if value == .null {
        if parameter.isRequired { throw complaint("“\(parameter.name)” is missing.") }
      } else if parameter.schema == .integer {
        guard value.integer ?? -1 >= 0 else { throw complaint("“\(parameter.name)” must be a whole number.") }
      } else if value.string == nil, value.integer == nil {
        throw complaint("“\(parameter.name)” must be a string.")
      }
    }
    self.values = values
  }

  /// Nil where it was left out or is empty.
  subscript(name: String) -> String? { values[name].asTyped.isEmpty ? nil : values[name].asTyped }

  func integer(_ name: String) -> Int? { values[name].integer }
}
