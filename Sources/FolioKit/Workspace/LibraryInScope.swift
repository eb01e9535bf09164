import FolioAnswering
import FolioAssistant
import FolioStore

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
    let mention = DocumentMention(in: question, among: try await library.file.snapshot(in: scope).documents)
    // "The Hound" says which book to summarise, and is no part of what is asked of it.
    let isWhole = mention.documents.count == 1 && mention.asksForSummary
    let scope =
      isWhole
      ? Scope(documents: mention.documents, tags: scope.tags, pages: scope.pages, includesUnread: scope.includesUnread)
      : scope
    let answer = try await library.ask(isWhole ? mention.remainder : question, in: scope, options: options).answer()
    return (answer.citations.map { Quotation($0.quote, at: $0.place, library: library.id) }, answer.confidence != .low)
  }

  package func reference(in request: String) async throws -> DocumentReference? {
    let mention = DocumentMention(in: request, among: try await library.file.snapshot(in: scope).documents)
    return !mention.isAboutDocuments ? nil : mention.asksForSummary ? .summary : .mention
  }

  package func pages(namedIn request: String) async throws -> [PageExcerpt] {
    try await pages(of: document(namedIn: request) { _ in true }.id, section: nil)
  }

  package func documentBeingRead(in request: String) async throws -> (id: String, name: String) {
    let document = try await document(namedIn: request, or: \.isPartlyRead)
    return (document.id, document.name)
  }

  package func setPosition(_ mark: ReadingMark, in id: String) async throws -> String {
    let document = try await library.document(matching: id)
    return try await library.describePosition(library.setPosition(mark, in: document), in: document)
  }

  private func document(namedIn request: String, or isLikely: (ScopedDocument) -> Bool) async throws -> ScopedDocument {
    let documents = try await library.file.snapshot(in: scope).documents
    let named = DocumentMention(in: request, among: documents).documents
    let meant = documents.filter { named.isEmpty ? documents.count == 1 || isLikely($0) : named.contains($0.id) }
    guard meant.count == 1 else {
      throw FolioError(
        meant.isEmpty ? .notFound : .ambiguous, "I cannot tell which document you mean.",
        next: "Give its name or title.")
    }
    return meant[0]
  }

  package func pages(of id: String, section: String?) async throws -> [PageExcerpt] {
    try await library.snapshot(in: scope).read { [library = library.id] view in
      guard let document = view.document(id) else { throw FolioError.documentRemoved }
      let span = try PageSpan(section: section, of: document, in: view)
      return try view.pages(of: id, in: span.pages).map {
        PageExcerpt($0, at: Place($0, of: document), library: library, range: span.offsets(onPage: $0.number))
      }
    }
  }

  package func hasReadingPosition() async throws -> Bool {
    try await library.file.snapshot(in: scope).documents.contains(where: \.isPartlyRead)
  }

  package func admitted(among sources: Set<DocumentSource>) async throws -> Set<DocumentSource> {
    try await library.file.read(scope) { [id = library.id] view in
      sources.filter { source in
        // A rebuild may have left the document with fewer pages.
        source.library == id
          && view.document(source.document).map { $0.pages.contains(min(source.page, $0.pageCount)) } == true
      }
    }
  }
}
