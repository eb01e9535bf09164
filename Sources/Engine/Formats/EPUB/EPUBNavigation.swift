/// A book's table of contents and its list of printed pages.
struct EPUBNavigation {
  struct Entry {
    let title: String
    let level: Int
    let link: EPUBLink
  }

  private(set) var contents: [Entry] = []
  private(set) var pages: [Entry] = []

  init(_ package: EPUBPackage, in archive: ZipArchive) throws {
    for file in package.navigation {
      guard let root = try archive.lenientXML(file) else { continue }
      func list(_ type: String, or older: String) -> [Entry] {
        let list = root.descendants("nav").first { $0.words("type").contains(type) } ?? root.descendant(older)
        return list.map { Self.entries(in: $0, depth: 0) { EPUBLink($0, from: file, in: archive) } } ?? []
      }
      if contents.isEmpty { contents = list("toc", or: "navmap") }
      if pages.isEmpty { pages = list("page-list", or: "pagelist") }
    }
  }

  /// Reads both forms: links in nested lists, and the older points that each have a label and a target.
  private static func entries(in element: Element, depth: Int, resolve: (String) -> EPUBLink) -> [Entry] {
    let depth = depth + (element.name == "ol" || element.name == "navpoint" ? 1 : 0)
    let label = element.name == "a" ? element : element.child("navlabel")
    var own: [Entry] = []
    if let title = label?.text.cleaned.nonEmpty, let href = element["href"] ?? element.child("content")?["src"] {
      own = [Entry(title: title, level: max(depth, 1), link: resolve(href))]
    }
    return own + element.elements.flatMap { entries(in: $0, depth: depth, resolve: resolve) }
  }
}
