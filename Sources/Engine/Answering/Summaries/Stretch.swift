import FolioCore
import FolioRetrieval
import FolioStore
import FolioText

/// Part of a document, which may start and end within a page.
struct Stretch: Sendable {
  let pages: Range<Int>
  private var start: Int = 0
  private var end: Int = .max

  /// False when the last page goes on with the next section.
  var endsWithPage: Bool { end == .max }

  init(pages: Range<Int>) { self.pages = pages }

  /// From a heading to the next one of its level or above. Where several match, as chapter numbers do in a novel of
  /// several books, it is the one read last, or else the first.
  init(section: String, of document: ScopedDocument, in reader: ScopedReader) throws {
    let outline = try reader.outline(of: document.id)
    let starts = SectionName(section).starts(in: outline)
    guard let ordinal = document.isPartlyRead ? starts.last : starts.first else {
      // The same words whether it lies ahead or nowhere.
      throw FolioError(
        .notFound,
        "There is no “\(section)” in \(document.name)\(document.isPartlyRead ? " up to your reading position" : "").",
        next: "`folio outline` lists the sections.")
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

  func excerpt(of page: Page, in document: ScopedDocument) -> Excerpt {
    let excerpt = Excerpt(page, of: document)
    let (from, to) = (page.number == pages.lowerBound ? start : 0, page.number == pages.upperBound - 1 ? end : .max)
    return excerpt.choosing(excerpt.indices(overlapping: from..<max(from, to)))
  }
}
