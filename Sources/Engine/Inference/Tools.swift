/// A tool that a model may call.
package struct ToolDefinition: Sendable {
  package let name: String
  package let description: String
  /// An object schema.
  package let parameters: JSONSchema

  package init(name: String, description: String, parameters: JSONSchema) {
    self.name = name
    self.description = description
    self.parameters = parameters
  }
}

package struct ToolCall: Sendable, Hashable, Codable {
  /// Ties a result to its call.
  package let id: String
  package let name: String
  /// The JSON text as the model wrote it, which may be malformed.
  package let arguments: String
  /// Where the model thought before it called: its whole turn as JSON, which the service wants back unchanged.
  package let turn: String?

  package init(id: String, name: String, arguments: String, turn: String? = nil) {
    self.id = id
    self.name = name
    self.arguments = arguments
    self.turn = turn
  }
}
