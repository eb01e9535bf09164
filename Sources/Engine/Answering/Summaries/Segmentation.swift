import FolioStore
import FolioText
import FolioValues

/// Cuts the body of a document into chapters, and those into parts that a model reads at once. A cut depends only on
/// the text near it, so the summaries of one reading position serve the next.
struct Segmentation: Sendable {
  /// Less than this is a title or an epigraph, and goes with what follows.
  private static let shortestChapter: Int = 60
  /// A summary has at most so many paragraphs: one for each part, or else for each chapter or run of chapters.
  private static let mostParts: Int = 10
  private static let mostChapters: Int = 16
  /// A chapter of more parts than this is taken in runs, and so are too many chapters.
  private static let longestChapter: Int = 10
  private static let run: Int = 4

  let document: ScopedDocument
  private var chapters: [[Segment]] = []

  var parts: [Segment] { chapters.flatMap(\.self) }

  /// What gets a paragraph each.
  var outermost: [Segment] {
    guard parts.count > Self.mostParts else { return parts }
    var segments = chapters.flatMap { $0.count > Self.longestChapter ? Self.runs(of: $0) : [Segment(joining: $0)] }
    while segments.count > Self.mostChapters { segments = Self.runs(of: segments) }
    return segments
  }

  init(_ span: PageSpan, of document: ScopedDocument, in view: ScopedView, partWords: Int) throws {
    self.document = document
    let headings = Self.divisions(in: try view.outline(of: document.id))
    // Tables and references count only where there is nothing else.
    for isProse in [true, false] where chapters.isEmpty {
      var (next, current, chapter) = (headings.makeIterator(), Segment(), [Segment]())
      var coming = next.next()
      func endChapter() {
        if current.words > 0 { chapter.append(current) }
        if chapter.count > 1, current.words > 0, current.words < partWords / 3 {
          chapter.removeLast()
          chapter[chapter.count - 1].slices += current.slices
          chapter[chapter.count - 1].words += current.words
        }
        if !chapter.isEmpty { chapters.append(chapter) }
        (current, chapter) = (Segment(), [])
      }
      try view.forEachPage(of: document.id, in: span.pages) { page in
        let excerpt = Excerpt(page, of: document)
        for index in excerpt.indices(overlapping: span.offsets(onPage: page.number)) {
          let sentence = excerpt.sentences[index]
          var isHeading = page.block(at: sentence.range.lowerBound)?.kind == .heading
          while let heading = coming, (heading.page, heading.offset) < (page.number, sentence.range.upperBound) {
            if !chapter.isEmpty || current.words >= Self.shortestChapter { endChapter() }
            (current.title, coming) = (heading.title, next.next())
            isHeading = isHeading || excerpt.text(of: index) == heading.title
          }
          guard !isProse || page.role(of: sentence.range) == .body && !sentence.isTableRow && !isHeading else {
            continue
          }
          if current.words >= (sentence.breaks > 0 || index == 0 ? partWords : partWords * 5 / 4) {
            chapter.append(current)
            current = Segment()
          }
          if current.slices.last?.page == page.number, current.slices.last?.sentences.upperBound == index {
            current.slices[current.slices.count - 1].sentences =
              (current.slices.last?.sentences.lowerBound ?? 0)..<index + 1
          } else {
            current.slices.append(.init(page: page.number, sentences: index..<index + 1))
          }
          current.words += max(sentence.words, 1)
        }
      }
      endChapter()
    }
  }

  /// The chapters and what stands above them. Without chapters, the outermost level that has several headings.
  private static func divisions(in outline: [Heading]) -> [Heading] {
    let levels = Dictionary(grouping: outline, by: \.level).filter { $0.value.count > 1 }.keys
    let level = SectionName.chapters(in: outline).first.map { outline[$0].level } ?? levels.min() ?? 0
    return outline.filter { $0.level <= level }
  }

  private static func runs(of segments: [Segment]) -> [Segment] {
    stride(from: 0, to: segments.count, by: run).map { Segment(joining: Array(segments[$0...].prefix(run))) }
  }
}
