import FolioText

/// A whole, askable document and the pages of it that a scope admits.
package struct ScopedDocument: Sendable, Hashable {
  let key: Int
  let revision: Int
  package let id: String
  package let name: String
  package let title: String
  package let pageCount: Int
  /// Physical page numbers; may be empty.
  package private(set) var pages: Range<Int>
  /// True when a reading position limits this request.
  package let isPartlyRead: Bool
  package let isEnglish: Bool
  /// What made the vectors; nil while the document has keywords only.
  package let embedder: String?
  /// Whose stems its index holds.
  package let language: Language?

  /// Whether the pages in scope reach so far. A rebuild may have left the document with fewer pages than that.
  package func isRead(through page: Int) -> Bool { min(page, pageCount) < pages.upperBound }

  func narrowed(to range: Range<Int>) -> ScopedDocument {
    var narrowed = self
    narrowed.pages = range.clamped(to: pages)
    return narrowed
  }
}
