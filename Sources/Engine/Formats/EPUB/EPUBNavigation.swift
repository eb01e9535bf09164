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
      guard let scanner = try archive.markup(of: file) else { continue }
      let lists = Self.lists(in: scanner) { EPUBLink($0, from: file, in: archive) }
      if contents.isEmpty { contents = lists["toc"] ?? lists["navmap"] ?? [] }
      if pages.isEmpty { pages = lists["page-list"] ?? lists["pagelist"] ?? [] }
    }
  }

  /// Reads both forms: links in nested lists, and the older labels each followed by its target.
  private static func lists(in scanner: MarkupScanner, resolve: (String) -> EPUBLink) -> [String: [Entry]] {
    var lists: [String: [Entry]] = [:]
    var (list, depth, href, label) = ("", 0, "", [UInt8]())
    func add(_ href: String) {
      let title = String(decoding: label, as: UTF8.self).cleaned
      if !title.isEmpty {
        lists[list, default: []].append(Entry(title: title, level: max(depth, 1), link: resolve(href)))
      }
    }
    for token in scanner {
      switch token {
      case .text(let text): label += text
      case .open(let tag):
        switch tag.name {
        case "nav": (list, depth) = (["toc", "page-list"].first { tag.lists($0, in: "type") } ?? "", 0)
        case "navmap", "pagelist", "navlist": (list, depth) = (tag.name, 0)
        case "ol", "navpoint": depth += tag.isEmpty ? 0 : 1
        case "a", "navlabel": (href, label) = (tag["href"] ?? "", [])
        case "content": add(tag["src"] ?? "")
        default: break
        }
      case .close(let name):
        if name == "ol" || name == "navpoint" { depth -= 1 }
        if name == "a" && !href.isEmpty { add(href) }
      }
    }
    return lists
  }
}
