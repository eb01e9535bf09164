import FolioText

/// Which documents and pages a request may see. Each document's reading position applies as well.
public struct Scope: Sendable, Hashable {
  /// The ids of the chosen documents; nil for all of them.
  public var documents: [String]?
  /// Only documents that have all of these tags.
  public var tags: [String: String]
  /// Only these pages of each document.
  public var pages: PageRange?
  /// True lifts the reading positions for this one request.
  public var includesUnread: Bool

  /// Makes a scope. With no arguments it is the whole library, up to each reading position.
  public init(
    documents: [String]? = nil, tags: [String: String] = [:], pages: PageRange? = nil,
    includesUnread: Bool = false
  ) {
    self.documents = documents
    self.tags = tags
    self.pages = pages
    self.includesUnread = includesUnread
  }
}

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
