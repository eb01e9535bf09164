import FolioText
import FolioValues

/// A reading position in a document's own divisions. It names no heading that lies past the position.
package struct SectionProgress: Sendable, Equatable {
  package let title: String
  /// False when the section goes on after the position.
  package let isFinished: Bool

  /// The outermost section that ends with the page, or else the one that goes on. `outline` is the whole document's.
  package init?(through page: Int, in outline: [Heading], pageCount: Int) {
    let sections = Sections(outline)
    guard let last = sections.ordinal(page: page, offset: .max) else { return nil }
    let next = outline.dropFirst(last + 1).first
    let endsHere = next.map { $0.page == page + 1 && $0.offset == 0 } ?? (page >= pageCount)
    var path: [Heading] = []
    for heading in outline[...last].reversed() where heading.level < path.first?.level ?? .max {
      path.insert(heading, at: 0)
    }
    let finished = endsHere ? path.first { $0.level >= next?.level ?? 0 } : nil
    (title, isFinished) = ((finished ?? outline[last]).title, finished != nil)
  }
}
