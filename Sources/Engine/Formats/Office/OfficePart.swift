import FolioText
import Foundation

/// An entry of a Word, Excel or PowerPoint file, with the entries that it refers to.
struct OfficePart {
  let archive: ZipArchive
  let name: String
  private var targets: [String: String] = [:]
  private var targetsByType: [String: [String]] = [:]

  init(_ name: String, in archive: ZipArchive) throws {
    self.archive = archive
    self.name = name
    let file = name.split(separator: "/").last ?? ""
    for link in try archive.xml(ZipArchive.resolve("_rels/\(file).rels", from: name))?.elements ?? [] {
      guard link["TargetMode"] != "External", let written = link["Target"] else { continue }
      let target = ZipArchive.resolve(written.removingPercentEncoding ?? written, from: name)
      targets[link["Id"] ?? ""] = target
      targetsByType[String(link["Type"]?.split(separator: "/").last ?? ""), default: []].append(target)
    }
  }

  /// The document, workbook or presentation, if the archive has one.
  static func main(of archive: ZipArchive) throws -> OfficePart? {
    let names = try OfficePart("", in: archive).names(ofType: "officeDocument")
    let usual = ["word/document.xml", "xl/workbook.xml", "ppt/presentation.xml"]
    return try (names + usual).first(where: archive.contains).map { try OfficePart($0, in: archive) }
  }

  func name(withID id: String?) -> String? { id.flatMap { targets[$0] } }

  /// By the last word of the relationship's type.
  func names(ofType type: String) -> [String] { targetsByType[type] ?? [] }

  /// The one entry of a type, which is usually also its name.
  func name(ofType type: String) -> String {
    names(ofType: type).first ?? ZipArchive.resolve(type + ".xml", from: name)
  }

  func xml(withID id: String?) throws -> Element? { try name(withID: id).flatMap(archive.xml) }

  /// Finishes a document with the title and author from its properties.
  func details(of pages: Paginator, format: String) throws -> DocumentDetails {
    var details = try pages.finish(format: format)
    let properties = try archive.xml("docProps/core.xml")
    details.title = properties?.descendant("title")?.text.asTitle
    details.author = properties?.descendant("creator")?.text.asTitle
    details.outline = details.outline.levelled
    return details
  }
}

extension Element {
  /// Newer content comes with a second copy for older programs.
  var chosenAlternative: [Element] { (child("Choice") ?? child("Fallback"))?.elements ?? [] }

  /// A switch of Word's or Excel's, which is on unless its value says otherwise.
  var isOn: Bool { !["0", "false", "off"].contains(self["val"]) }
}
