import FolioValues

/// A library, through one scope.
package protocol ScopedDocuments: Sendable {
  /// The document's own words that answer, or none.
  func lookUp(_ question: String) async throws -> (quotations: [Quotation], isSure: Bool)

  /// Nil where the words name no document, page or section.
  func reference(in request: String) async throws -> DocumentReference?
  /// The pages in scope of the one document that a request means.
  func pages(namedIn request: String) async throws -> [PageExcerpt]
  /// The one that a request names, or else the only one that is partly read.
  func documentBeingRead(in request: String) async throws -> (id: String, name: String)
  /// Returns where the position now is, as a sentence.
  func setPosition(_ mark: ReadingMark, in id: String) async throws -> String
  /// True while a document has a reading position. A model may know the book, so none of its own words are then used.
  func hasReadingPosition() async throws -> Bool
  /// Those that are in scope now.
  func admitted(among sources: Set<DocumentSource>) async throws -> Set<DocumentSource>
}

/// How a request speaks of the documents.
package enum DocumentReference: Sendable {
  case mention
  case summary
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
    source = DocumentSource(
      library: library, document: place.documentID, page: place.page, name: place.document.withoutControls)
  }

  var markdown: String {
    (quote.lines + ["— \(place.document.oneLine), \(place.pageName)"]).map { "> \($0)".trimmed }.joined(separator: "\n")
      .withoutControls
  }
}
