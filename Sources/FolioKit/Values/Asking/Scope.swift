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

extension Scope {
  /// These documents, up to their reading positions.
  public init(_ documents: [Document]) { self.init(documents: documents.map(\.id)) }
}
