import AppIntents
import AppModel

/// A document of the open library, as Shortcuts offers it.
struct DocumentEntity: AppEntity {
  static var typeDisplayRepresentation: TypeDisplayRepresentation { "Document" }
  static var defaultQuery: DocumentQuery { DocumentQuery() }

  let id: String
  let title: String

  var displayRepresentation: DisplayRepresentation { DisplayRepresentation(title: "\(title)") }
}

struct DocumentQuery: EntityStringQuery {
  func entities(for identifiers: [String]) async throws -> [DocumentEntity] {
    try await suggestedEntities().filter { identifiers.contains($0.id) }
  }

  func suggestedEntities() async throws -> [DocumentEntity] { try await entities(matching: "") }

  func entities(matching string: String) async throws -> [DocumentEntity] {
    try await AppState.shared.documents(matching: string).map { DocumentEntity(id: $0.id, title: $0.title) }
  }
}
