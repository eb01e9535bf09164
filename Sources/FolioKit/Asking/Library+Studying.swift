import FolioAnswering

extension Library {
  /// Starter questions that the document answers within the pages read. Without `quotesOnly` a language model
  /// writes better ones, slowly, if one is installed.
  public func suggestions(for document: Document, count: Int = 5, quotesOnly: Bool = true) async throws -> [String] {
    try document.checkAskable()
    return try await answerer(for: Scope([document]), quotesOnly: quotesOnly).suggestions(
      for: document.id, count: count)
  }

  /// Those who have appeared in the pages read, the most often named first. The document must be in English.
  public func characters(
    in document: Document, quotesOnly: Bool = false, includingUnread: Bool = false,
    onProgress: @Sendable (Double) -> Void = { _ in }
  ) async throws -> [Person] {
    try document.checkAskable()
    let scope = Scope(documents: [document.id], includesUnread: includingUnread)
    return try await answerer(for: scope, quotesOnly: quotesOnly).characters(
      of: document.id,
      encoders: { (try await folio.encoders.nameTagger(), try await folio.encoders.entailmentModel()) },
      onProgress: onProgress)
  }

  /// Questions and answers on the pages read, or on some pages or one section of them, in page order.
  public func flashcards(
    for document: Document, pages: PageRange? = nil, section: String? = nil, count: Int = 10, quotesOnly: Bool = false,
    onProgress: @Sendable (Double) -> Void = { _ in }
  ) async throws -> [Flashcard] {
    try document.checkAskable()
    return try await answerer(for: Scope(documents: [document.id], pages: pages), quotesOnly: quotesOnly).flashcards(
      of: document.id, section: section, count: count, onProgress: onProgress)
  }
}
