import FolioText
import FolioValues

/// Tells what each block of a PDF is to its document, page after page.
struct BlockRoles {
  /// An imprint stands within this many pages of either end.
  private static let imprintReach: Int = 6

  private let styles: HeadingStyles
  private let pageCount: Int
  private var section: SectionRole = SectionRole()

  init(styles: HeadingStyles, pageCount: Int) {
    self.styles = styles
    self.pageCount = pageCount
  }

  mutating func roles(of blocks: [TextBlock], page: Int) -> [Block.Role] {
    let isFront = isFrontMatter(blocks, page: page)
    let footnotes = footnotes(among: blocks)
    return blocks.enumerated().map { index, block in
      if footnotes.contains(index) { return .footnote }
      if isFront { return .frontMatter }
      if styles.isHeading(block) {
        // An index has a letter over each part.
        if block.text.count > 1 { section.enter(block.text) }
        return .body
      }
      if let table = block.table { return listsPages(table.grid) ? .contents : .body }
      return block.isInFlow ? section.role(of: block.text) : .body
    }
  }

  /// The title page of a longer work, or the page with its ISBN.
  private func isFrontMatter(_ blocks: [TextBlock], page: Int) -> Bool {
    guard pageCount >= Self.imprintReach * 2, min(page - 1, pageCount - page) < Self.imprintReach else { return false }
    if page == 1, !blocks.contains(where: \.isTabular), blocks.reduce(0, { $0 + $1.text.utf8.count }) < 400 {
      return true
    }
    return blocks.contains { $0.text.contains("©") } && blocks.contains { $0.text.contains("ISBN") }
      && blocks.reduce(0) { $0 + $1.text.utf8.count } < 3000
  }

  /// Small print that opens with a mark, under which its column has nothing in the body's size.
  private func footnotes(among blocks: [TextBlock]) -> Set<Int> {
    var found: Set<Int> = []
    var small: [Int] = []
    func endColumn() {
      let marked = small.drop { index in
        let mark = blocks[index].text.utf8.prefix { $0 != 0x20 }
        let isNumber = mark.count <= 3 && mark.allSatisfy(\.isDigit)
        return !isNumber && !"*†‡".unicodeScalars.contains(blocks[index].text.unicodeScalars.first ?? " ")
      }
      if let first = marked.first,
        blocks[..<first].contains(where: { $0.isProse && $0.size > blocks[first].size * 1.05 })
      {
        found.formUnion(marked)
      }
      small = []
    }
    for (index, block) in blocks.enumerated() where block.isInFlow {
      if index > 0 && block.top < blocks[index - 1].top { endColumn() }
      if block.isProse && block.size < styles.bodySize * 0.93 { small.append(index) } else { small = [] }
    }
    endColumn()
    return found
  }

  /// Titles, each with a page of this document that is no earlier than the last.
  private mutating func listsPages(_ grid: Table) -> Bool {
    let rows = grid.rows.map { $0.map(\.text).filter { !$0.isEmpty } }.filter { $0.count > 1 }
    let pages = rows.compactMap { row in row.count <= 3 ? row.last.flatMap { Numeral($0) } : nil }.map {
      $0.isRoman ? 0 : $0.value
    }
    guard pages.count >= 2, pages.count * 4 >= rows.count * 3, pages.allSatisfy({ $0 <= pageCount + 50 }) else {
      return false
    }
    let ordered = zip(pages, pages.dropFirst()).count { $0 <= $1 }
    return section.role(of: "1") == .contents && ordered * 10 >= (pages.count - 1) * 8
  }
}
