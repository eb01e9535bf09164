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

  init(_ archive: ZipArchive) throws {
    let path = try archive.markup(of: Self.container)?.elements.first { $0.tag.name == "rootfile" }?.tag["full-path"]
    let base = EPUBLink(path ?? "", from: "", in: archive).file
    guard let elements = try archive.markup(of: base)?.elements else {
      throw FolioError.damaged("The EPUB's list of chapters is missing.")
    }
    func tags(_ name: String) -> [MarkupScanner.Tag] { elements.map(\.tag).filter { $0.name == name } }
    func file(_ item: MarkupScanner.Tag?) -> String? {
      item?["href"].map { EPUBLink($0, from: base, in: archive).file }
    }
    func isPicture(_ item: MarkupScanner.Tag) -> Bool { item["media-type"]?.hasPrefix("image/") == true }
    let items = tags("item")
    let byID = Dictionary(items.map { ($0["id"] ?? "", $0) }) { first, _ in first }

    title = elements.first { $0.tag.name == "title" }?.text.asTitle
    author = elements.filter { $0.tag.name == "creator" }.compactMap(\.text.asTitle).joined(separator: ", ").asTitle
    var listed: Set<String> = []
    spine = tags("itemref").compactMap { byID[$0["idref"] ?? ""] }
      .compactMap {
        file(isPicture($0) && $0["media-type"] != "image/svg+xml" ? $0["fallback"].flatMap { byID[$0] } : $0)
      }
      .filter { listed.insert($0).inserted }
    navigation = [
      items.first { $0.lists("nav", in: "properties") }, items.first { $0["media-type"] == "application/x-dtbncx+xml" },
    ].compactMap(file)
    let named = tags("meta").first { $0["name"] == "cover" }?["content"].flatMap { byID[$0] }
    cover = file(
      [items.first { $0.lists("cover-image", in: "properties") }, named].compactMap { $0 }.first(where: isPicture))
  }
}
