import FolioValues

/// A library, through one scope.
package protocol ScopedDocuments: Sendable {
  /// The document's own words that answer, or none.
  func lookUp(_ question: String) async throws -> (quotations: [Quotation], isSure: Bool)

  /// Those that are in scope now.
  func admitted(among sources: Set<DocumentSource>) async throws -> Set<DocumentSource>
}

/// Words of a document that the assistant found. They are cut from the stored page; no model writes one.
public struct Quotation: Sendable, Hashable {
  /// The document and page.
  public let place: Place
  /// The words.
  public let quote: String
  let source: DocumentSource

  package init(_ quote: String, at place: Place, library: String) {
    self.place = place
    self.quote = quote
    source = DocumentSource(library: library, document: place.documentID, page: place.page, name: place.document)
  }

  var markdown: String {
    (quote.lines + ["— \(place.document.oneLine), \(place.pageName)"]).map { "> \($0)".trimmed }.joined(separator: "\n")
  }
}
