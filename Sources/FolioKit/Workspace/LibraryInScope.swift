import FolioAssistant

/// What the assistant may see of a library.
package struct LibraryInScope: ScopedDocuments {
  let library: Library
  let scope: Scope

  package init(library: Library, scope: Scope) {
    self.library = library
    self.scope = scope
  }

  package func lookUp(_ question: String) async throws -> (quotations: [Quotation], isSure: Bool) {
    let options = AskOptions(quotesOnly: true, keepsHistory: false)
    let answer = try await library.ask(question, in: scope, options: options).answer()
    return (answer.citations.map { Quotation($0.quote, at: $0.place, library: library.id) }, answer.confidence != .low)
  }

  package func admitted(among sources: Set<DocumentSource>) async throws -> Set<DocumentSource> {
    try await library.file.read(scope) { [id = library.id] view in
      sources.filter { $0.library == id && view.document($0.document)?.pages.contains($0.page) == true }
    }
  }
}
