import FolioText
import FolioValues
import PDFWire

/// Builds a PDF's outline, page by page, from its bookmarks and from its headings.
struct OutlineBuilder {
  /// With fewer bookmarks than one in this many pages, headings fill in the sections under them.
  private static let sparsest: Int = 4

  private let bookmarks: [Int: [Bookmark]]
  /// What is added to a heading's level to put it under every bookmark. Nil when the bookmarks are enough.
  private let headingDepth: Int?
  private var entries: [Heading] = []

  init(_ summary: PDFSummary) {
    var usable: [Bookmark] = []
    var following = 0
    // A bookmark that only groups others starts where the first of them does.
    for bookmark in summary.bookmarks.reversed() {
      let page = bookmark.page == 0 && bookmark.level < usable.last?.level ?? 0 ? following : bookmark.page
      let title = String(bookmark.title.cleaned.unicodeScalars.prefix(200))
      guard page >= 1, page <= summary.pageCount, !title.isEmpty else { continue }
      usable.append(Bookmark(title: title, level: min(max(bookmark.level, 1), 32), page: page))
      following = page
    }
    bookmarks = Dictionary(grouping: usable.reversed(), by: \.page)
    headingDepth = bookmarks.count * Self.sparsest < summary.pageCount ? usable.map(\.level).max() ?? 0 : nil
  }

  var headings: [Heading] { entries.levelled }

  /// `offsets` has where each block starts in the page's text.
  mutating func addPage(_ page: Int, blocks: [TextBlock], offsets: [Int], styles: HeadingStyles) {
    var found: [Heading] = []
    if let marks = bookmarks[page] {
      let keys = blocks.map { $0.kind == .table ? ($0.table?.grid.caption ?? "").searchKey : $0.text.searchKey }
      var start = 0
      for mark in marks {
        let key = mark.title.searchKey
        let later = keys.indices.dropFirst(start)
        // Either may have a number that the other lacks, and a heading may run into its paragraph.
        let index =
          later.first { keys[$0] == key }
          ?? later.first { Self.endAlike(keys[$0], key) }
          ?? later.first { key.count >= 8 && keys[$0].prefix(key.count + 3).firstRange(of: key) != nil }
        let offset = index.map { offsets[$0] } ?? found.last?.offset ?? 0
        // People ask for "section 4", and a bookmark often leaves out the number that is printed.
        let number = index.map { blocks[$0].text.prefix { $0.isNumber || $0 == "." } } ?? ""
        let isNumbered = index.map { (String(number) + mark.title).searchKey == keys[$0] } == true && !number.isEmpty
        found.append(
          Heading(
            title: isNumbered ? "\(number) \(mark.title)" : mark.title, level: mark.level, page: page, offset: offset))
        start = index ?? start
      }
    }
    if let headingDepth {
      let marked = Set(found.map { $0.title.searchKey })
      for (block, offset) in zip(blocks, offsets) {
        guard let level = styles.level(of: block), !marked.contains(where: { Self.endAlike(block.text.searchKey, $0) })
        else { continue }
        found.append(Heading(title: block.text, level: headingDepth + level, page: page, offset: offset))
      }
    }
    entries += found.sorted { $0.offset < $1.offset }
  }

  private static func endAlike(_ first: [UInt8], _ second: [UInt8]) -> Bool {
    let shared = min(first.count, second.count)
    return shared >= 3 && abs(first.count - second.count) <= min(shared, 10)
      && first.suffix(shared) == second.suffix(shared)
  }
}
