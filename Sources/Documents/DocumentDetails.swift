/// What is known about a document once all its pages have been read.
package struct DocumentDetails: Sendable {
  /// One of `pdf`, `epub`, `text`, `markdown`, `html` and `docx`.
  package let format: String
  package var title: String?
  package var author: String?
  /// In the order of the text.
  package var outline: [Heading]
  package let pageCount: Int
  /// Pages that are pictures with no text to read.
  package var scannedPages: Int = 0
  /// Chapters that the file lists and does not hold.
  package var missingChapters: Int = 0
  /// An image file, as the book holds it.
  package var cover: [UInt8]?
}
