import FolioStore
import FolioText
import FolioValues

/// A stretch of a document that has one summary: some sentences, or a run of smaller segments.
struct Segment: Sendable {
  struct Slice: Sendable {
    let page: Int
    var sentences: Range<Int>
  }

  /// The heading with which it starts.
  var title: String?
  var slices: [Slice] = []
  var parts: [Segment] = []
  var words: Int = 0

  var leaves: [Segment] { parts.isEmpty ? [self] : parts.flatMap(\.leaves) }
  var pages: ClosedRange<Int> {
    (slices.first?.page ?? parts[0].pages.lowerBound)...(slices.last?.page ?? parts[parts.count - 1].pages.upperBound)
  }

  /// Tells it from any other segment of the same pages.
  var bounds: String {
    parts.isEmpty
      ? slices.map { "\($0.page):\($0.sentences)" }.joined(separator: " ")
      : "(" + parts.map(\.bounds).joined(separator: ")(") + ")"
  }

  func excerpts(of document: ScopedDocument, in view: ScopedView) throws -> [Excerpt] {
    var page: Excerpt?
    return try leaves.flatMap(\.slices).compactMap { slice in
      if page?.page.number != slice.page {
        page = try view.page(slice.page, of: document.id).map { Excerpt($0, of: document) }
      }
      return page?.choosing(slice.sentences)
    }
  }
}

extension Segment {
  init(joining parts: [Segment]) {
    self =
      parts.count == 1
      ? parts[0] : Segment(title: parts[0].title, parts: parts, words: parts.reduce(0) { $0 + $1.words })
  }
}
