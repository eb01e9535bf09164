import FolioCore
import FolioInference
import FolioValues

/// Something that a model may do. A tool writes nothing itself: it proposes, and `ToolRunner` decides.
protocol Tool: Sendable {
  var name: String { get }
  /// For the model.
  var purpose: String { get }
  var parameters: [JSONSchema.Property] { get }
  /// For the person, while it runs.
  var status: String { get }

  func run(_ arguments: Arguments, in context: ToolContext) async throws -> ToolOutcome
}

extension Tool {
  var definition: ToolDefinition { ToolDefinition(name: name, description: purpose, parameters: .object(parameters)) }

  func call(_ arguments: KeyValuePairs<String, String?>) -> ToolCall {
    let members = arguments.compactMap { name, value in value.map { JSONValue.Member(name, .string($0)) } }
    return ToolCall(id: name, name: name, arguments: JSONValue.object(members).text)
  }
}

let allTools: [any Tool] = [
  CreateFile(), EditFile(), ReadFile(), ListFiles(), SearchFiles(), DeleteFile(), CreateMemory(), CreateTask(),
  SetReminder(), RescheduleTask(), CompleteTask(), SearchDocuments(), ProposeReminders(), SetPosition(),
]

/// A well-formed call of any tool.
let anyCall: JSONSchema = .anyOf(
  allTools.map { .object([.init("name", .choice([$0.name])), .init("arguments", .object($0.parameters))]) })

struct ToolOutcome: Sendable {
  var summary: String
  /// Text from a file or a document.
  var detail: String?
  var proposal: Proposal?
  /// A change outside the workspace. It returns what it did.
  var effect: (@Sendable () async throws -> String)?
  /// What the change does to something that exists, and how to tell the person if they did not ask for that.
  var alteration: Alteration?
  var plan: String?
  /// The question to ask even if they did.
  var consent: AssistantConsent?
  /// The existing file that was read or is to change.
  var file: WorkspaceFile?
  var sources: [DocumentSource] = []
  var quotations: [Quotation] = []
}

extension ToolOutcome {
  init(_ proposal: Proposal, to file: WorkspaceFile? = nil, adding remark: String? = nil) {
    self.init(summary: proposal.summary + (remark.map { "\n" + $0 } ?? ""), proposal: proposal, file: file)
  }
}

/// A call's arguments, checked against the tool's schema. Each complaint says how to mend the call.
struct Arguments: Sendable {
  private var values: [String: String] = [:]

  init(_ json: String, for tool: any Tool) throws {
    func complaint(_ cause: String) -> FolioError {
      FolioError(.badCall, cause, next: "\(tool.name) takes \(JSONSchema.object(tool.parameters).json.text)")
    }
    guard case .object(let members)? = JSONValue(parsing: json.trimmed.isEmpty ? "{}" : json) else {
      throw complaint("The arguments are not a JSON object.")
    }
    for member in members where member.value != .null {
      guard tool.parameters.contains(where: { $0.name == member.name }) else {
        throw complaint("There is no argument “\(member.name.shortened(to: 40))”.")
      }
      guard let text = member.value.string ?? member.value.number.map({ _ in member.value.text }) else {
        throw complaint("“\(member.name)” must be a string.")
      }
      values[member.name] = text
    }
    if let missing = tool.parameters.first(where: { $0.isRequired && values[$0.name] == nil }) {
      throw complaint("“\(missing.name)” is missing.")
    }
  }

  /// Empty where it was left out.
  subscript(name: String) -> String { values[name] ?? "" }

  /// What would be written, apart from where.
  var wording: String { values.filter { $0.key != "path" }.values.joined(separator: "\n") }
}
