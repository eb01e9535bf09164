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
  package let pages: Range<Int>
  /// True when a reading position limits this request.
  package let isPartlyRead: Bool
  package let isEnglish: Bool
  /// What made the vectors; nil while the document has keywords only.
  package let embedder: String?
}
