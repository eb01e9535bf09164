/// A heading, paragraph, list, table or the like: whole lines of one page's text.
package struct Block: Sendable, Hashable {
  /// The raw values are stored in libraries.
  package enum Kind: Int, Sendable {
    case paragraph = 0
    case heading = 1
    /// Items, a line each.
    case list = 2
    /// Its head, and then a line for each row.
    case table = 3
    /// Lines that keep their indentation.
    case code = 4
    /// Text set apart from the flow, such as a text box or a slide's notes.
    case callout = 5
  }

  /// What the block is to its document. The raw values are stored in libraries.
  package enum Role: Int, Sendable {
    case body = 0
    /// A title page, an imprint or a licence, at either end of the document.
    case frontMatter = 1
    /// A table of contents or an index.
    case contents = 2
    case references = 3
    case footnote = 4
  }

  package let kind: Kind
  package var role: Role
  /// UTF-8 offsets in the page's text.
  package var range: Range<Int>
  /// The opening lines of a table: its caption, unit note and header rows. A table that goes on over a page
  /// repeats them there. Empty if it has none.
  package let head: Range<Int>
  /// The header rows, which end the head.
  package let header: Range<Int>

  package init(
    _ kind: Kind, role: Role = .body, range: Range<Int>, head: Range<Int> = 0..<0, header: Range<Int> = 0..<0
  ) {
    self.kind = kind
    self.role = role
    self.range = range
    self.head = head
    self.header = header
  }
}
