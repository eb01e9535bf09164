import FolioText
import FolioValues

/// What a book's package document says: its title, its chapters in order, and where its contents and cover are.
struct EPUBPackage {
  static let container: String = "META-INF/container.xml"

  let title: String?
  let author: String?
  let spine: [String]
  /// EPUB 3's navigation document, then EPUB 2's.
  let navigation: [String]
  let cover: String?
  /// The chapters that are not the text, such as the table of contents.
  let roles: [String: Block.Role]

  init(_ archive: ZipArchive) throws {
    let path = try archive.lenientXML(Self.container)?.descendant("rootfile")?["full-path"]
    let base = EPUBLink(path ?? "", from: "", in: archive).file
    guard let root = try archive.lenientXML(base) else {
      throw FolioError.damaged("The EPUB's list of chapters is missing.")
    }
    func tags(_ name: String) -> [Element] { root.descendants(name) }
    func file(_ item: Element?) -> String? {
      item?["href"].map { EPUBLink($0, from: base, in: archive).file }
    }
    func isPicture(_ item: Element) -> Bool { item["media-type"]?.hasPrefix("image/") == true }
    let items = tags("item")
    let byID = Dictionary(items.map { ($0["id"] ?? "", $0) }) { first, _ in first }

    title = tags("title").first?.text.asTitle
    author = tags("creator").compactMap(\.text.asTitle).joined(separator: ", ").asTitle
    var listed: Set<String> = []
    spine = tags("itemref").compactMap { byID[$0["idref"] ?? ""] }
      .compactMap {
        file(isPicture($0) && $0["media-type"] != "image/svg+xml" ? $0["fallback"].flatMap { byID[$0] } : $0)
      }
      .filter { listed.insert($0).inserted }
    navigation = [
      items.first { $0.words("properties").contains("nav") },
      items.first { $0["media-type"] == "application/x-dtbncx+xml" },
    ].compactMap(file)
    // A reference to a place within a chapter does not say where its part ends.
    roles = tags("reference").filter { $0["href"]?.contains("#") == false }
      .reduce(into: [:]) { $0[file($1) ?? ""] = Element.roles[$1["type"] ?? ""] }
    let named = tags("meta").first { $0["name"] == "cover" }?["content"].flatMap { byID[$0] }
    cover = file(
      [items.first { $0.words("properties").contains("cover-image") }, named].compactMap { $0 }.first(where: isPicture))
  }
}
