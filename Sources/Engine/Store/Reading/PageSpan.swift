import FolioText
import FolioValues

/// Part of a document, which may start and end within a page.
package struct PageSpan: Sendable {
  package let pages: Range<Int>
  private var start: Int = 0
  private var end: Int = .max

  /// The UTF-8 offsets of a page's text that are within the span.
  package func offsets(onPage page: Int) -> Range<Int> {
    let (from, to) = (page == pages.lowerBound ? start : 0, page == pages.upperBound - 1 ? end : .max)
    return from..<max(from, to)
  }

  /// False when the last page goes on with the next section.
  var endsWithPage: Bool { end == .max }

  package init(pages: Range<Int>) { self.pages = pages }

  /// With no section, all the pages in scope.
  package init(section: String?, of document: ScopedDocument, in view: ScopedView) throws {
    self = try section.map { try PageSpan(section: $0, of: document, in: view) } ?? PageSpan(pages: document.pages)
  }

  /// From a heading to the next one of its level or above. Where several match, as chapter numbers do in a novel of
  /// several books, it is the one read last, or else the first.
  package init(section: String, of document: ScopedDocument, in view: ScopedView) throws {
    let outline = try view.outline(of: document.id)
    let starts = SectionName(section).starts(in: outline)
    guard let ordinal = document.isPartlyRead ? starts.last : starts.first else {
      // The same words whether it lies ahead or nowhere.
      throw FolioError(
        .notFound,
        "There is no “\(section)” in \(document.name)\(document.isPartlyRead ? " up to your reading position" : "").",
        next: "Choose from its sections.", remedy: .listSections)
    }
    let heading = outline[ordinal]
    let next = outline[(ordinal + 1)...].first {
      $0.level <= heading.level && ($0.page, $0.offset) > (heading.page, heading.offset)
    }
    let limit = next.map { $0.offset == 0 ? $0.page : $0.page + 1 } ?? document.pages.upperBound
    pages = heading.page..<max(limit, heading.page + 1)
    start = heading.offset
    if let next, next.offset > 0 { end = next.offset }
  }

}
