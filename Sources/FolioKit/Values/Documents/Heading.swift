/// An entry of a document's outline.
public struct Heading: Sendable, Hashable {
  /// The heading's words.
  public let title: String
  /// The depth in the outline, from 1.
  public let level: Int
  /// The physical page on which the section starts.
  public let page: Int
  /// Where the section starts in that page's text, in UTF-8 bytes.
  package let offset: Int

  package init(title: String, level: Int, page: Int, offset: Int) {
    self.title = title
    self.level = level
    self.page = page
    self.offset = offset
  }
}
