import FolioKit

/// All that a client may see. Tools get their documents and scopes here, so no argument can widen it.
struct MCPScope: Sendable {
  let library: Library
  private let scope: Scope

  init(library: Library, scope: Scope) {
    self.library = library
    self.scope = scope
  }

  func documents() async throws -> [Document] {
    try await library.documents(tags: scope.tags).filter { $0.isAskable && scope.documents?.contains($0.id) != false }
  }

  /// Only these are matched, so that not even an error names another.
  func document(_ name: String) async throws -> Document { try await documents().one(matching: name) }

  func narrowed(by arguments: MCPArguments) async throws -> Scope {
    var narrowed = scope
    if let name = arguments["document"] { narrowed.documents = [try await document(name).id] }
    narrowed.pages = arguments["pages"].map(PageRange.init)
    return narrowed
  }
}
