import FolioKit

extension Parameter<[String]> {
  static let chosenDocuments: Self = .repeatedOption("in", "DOC", "Only this document. Give it again for more.")
}

extension Parameter<[String: String]> {
  static let chosenTags: Self = .tags("Only documents with this tag.")
}

extension Parameter<String?> {
  static let pages: Self = .option("pages", "RANGE", "Only these pages: 73, 100-120, or @1-@5 for physical pages.")
  static let section: Self = .option("section", "S", "Only this section: words of its heading, or “chapter 3”.")
}

extension Parameter<Bool> {
  static let unread: Self = .flag("unread", "Look past the reading position, this once.")
  static let quote: Self = .flag("quote", "Use the document's own sentences, and no language model.")
}

extension Context {
  var pageRange: PageRange? { self[.pages].map(PageRange.init) }

  /// The scope that `--in`, `--tag`, `--pages` and `--unread` give, with `more` beside the documents of `--in`.
  func scope(in library: Library, adding more: [Document] = []) async throws -> Scope {
    let chosen = try await documents(self[.chosenDocuments], in: library) + more
    for document in chosen { try document.checkAskable() }
    return Scope(
      documents: chosen.isEmpty ? nil : chosen.map(\.id), tags: self[.chosenTags], pages: pageRange,
      includesUnread: self[.unread])
  }

  /// The library, and the document that the DOC argument names.
  func namedDocument() async throws -> (Library, Document) {
    let library = try await library()
    return (library, try await library.document(matching: self[.document]))
  }
}
