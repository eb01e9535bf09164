import FolioText
import FolioValues

/// What LibreOffice's text documents and spreadsheets share.
enum OpenDocument {
  enum Kind {
    case text
    case spreadsheet
  }

  static let content: String = "content.xml"

  static func kind(of archive: ZipArchive) throws -> Kind? {
    guard archive.size(of: "mimetype") ?? .max < 256, let bytes = try archive.bytes(of: "mimetype") else { return nil }
    let type = String(decoding: bytes, as: UTF8.self).trimmingPrefix("application/vnd.oasis.opendocument.")
    guard let kind: Kind = type.hasPrefix("text") ? .text : type.hasPrefix("spreadsheet") ? .spreadsheet : nil else {
      return nil
    }
    guard try !archive.holds("encryption-data", in: "META-INF/manifest.xml") else { throw FolioError.lockedArchive }
    guard archive.contains(content) else { throw FolioError.damaged("The document's content is missing.") }
    return kind
  }

  static func details(of pages: Paginator, in archive: ZipArchive, format: String) throws -> DocumentDetails {
    var details = try pages.finish(format: format)
    let properties = try archive.xml("meta.xml")
    details.title = properties?.descendant("title")?.text.asTitle
    details.author = (properties?.descendant("initial-creator") ?? properties?.descendant("creator"))?.text.asTitle
    details.outline = details.outline.levelled
    return details
  }
}
