import FolioValues

/// What is known about a document once all its pages have been read.
package struct DocumentDetails: Sendable {
  /// Such as `pdf`, `epub`, `text`, `markdown`, `html` or `docx`.
  package let format: String
  package var title: String?
  package var author: String?
  /// In the order of the text.
  package var outline: [Heading]
  package let pageCount: Int
  /// Pages that are pictures with no text to read.
  package var scannedPages: Int
  /// Chapters that the file lists and does not hold.
  package var missingChapters: Int
  /// An image file, as the book holds it.
  package var cover: [UInt8]?
  /// What else the file holds that could not be read.
  package var omissions: [Omission] = []

  package init(
    format: String, title: String? = nil, author: String? = nil, outline: [Heading], pageCount: Int,
    scannedPages: Int = 0, missingChapters: Int = 0, cover: [UInt8]? = nil
  ) {
    self.format = format
    self.title = title
    self.author = author
    self.outline = outline
    self.pageCount = pageCount
    self.scannedPages = scannedPages
    self.missingChapters = missingChapters
    self.cover = cover
  }
}
