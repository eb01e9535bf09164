import FolioValues
import Foundation

/// How much a file may cost. Each limit is well above what real documents need.
package struct ReadingLimits: Sendable {
  /// Bytes in the file.
  package var fileSize: Int = 2 << 30
  /// Bytes in a file of plain text, Markdown, HTML or CSV. Prose of this size stays within `pages`.
  package var textSize: Int = 100 << 20
  package var pages: Int = 100_000
  /// Bytes of text or markup, once unpacked: all parts of an EPUB or an office file, or all pages of a PDF.
  package var unpackedSize: Int = 512 << 20
  /// Blocks, lists and tables open at once in markup.
  package var nesting: Int = 512
  /// How long the PDF parser may take to open a file, or over any one page.
  package var pageTime: Duration = .seconds(60)
  /// How long one page may take to recognise, which can mean several readings of it.
  package var recognitionTime: Duration = .seconds(180)
  /// The one folder that Tesseract may take languages from. If it is empty, the usual ones are searched.
  package var languageFolder: String = ProcessInfo.processInfo.environment["TESSDATA_PREFIX"] ?? ""
  /// Bytes of address space for each PDF parser process.
  package var parserMemory: Int = 2 << 30

  package init() {}

  func check(pages count: Int) throws {
    guard count <= pages else { throw FolioError.tooLarge("The document has more than \(pages) pages.") }
  }

  func check(nesting depth: Int) throws {
    guard depth <= nesting else { throw FolioError.tooLarge("The document's elements nest more than \(nesting) deep.") }
  }

  func check(unpacked size: Int) throws {
    guard size <= unpackedSize else {
      throw FolioError.tooLarge("The document's contents take more than \(unpackedSize >> 20) MB when unpacked.")
    }
  }
}
