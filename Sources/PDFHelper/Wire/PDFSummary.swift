/// What a PDF says about itself. A string that the file lacks is empty.
package struct PDFSummary: Packable, Sendable {
  package let pageCount: Int
  package let title: String
  package let author: String
  package let bookmarks: [Bookmark]
  package let attachments: UInt32

  package init(
    pageCount: Int, title: String = "", author: String = "", bookmarks: [Bookmark] = [], attachments: UInt32 = 0
  ) {
    self.pageCount = pageCount
    self.title = title
    self.author = author
    self.bookmarks = bookmarks
    self.attachments = attachments
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(
      pageCount: unpacker.number(), title: unpacker.text(), author: unpacker.text(), bookmarks: unpacker.list(),
      attachments: unpacker.number())
  }

  package func pack(into packer: inout Packer) {
    packer.put(pageCount)
    packer.put(text: title)
    packer.put(text: author)
    packer.put(list: bookmarks)
    packer.put(attachments)
  }
}

/// An entry of a PDF's own outline.
package struct Bookmark: Packable, Sendable {
  /// An outline can be a loop, or as large as the file.
  package static let deepest: Int = 12
  package static let most: Int = 50_000

  package let title: String
  package let level: Int
  package let page: Int

  package init(title: String, level: Int, page: Int) {
    self.title = title
    self.level = level
    self.page = page
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(title: unpacker.text(), level: unpacker.number(), page: unpacker.number())
  }

  package func pack(into packer: inout Packer) {
    packer.put(text: title)
    packer.put(level)
    packer.put(page)
  }
}
