import FolioStore
import FolioText
import FolioValues

/// A run of whole sentences on one page.
struct Excerpt: Sendable {
  let document: ScopedDocument
  let page: Page
  /// All the sentences of the page.
  let sentences: [Sentence]
  /// Those that are quoted.
  var chosen: Range<Int>
  /// The nearest heading above it.
  var heading: String?
  /// The first sentence of its section, where that is quoted too.
  var lead: Int?

  init(_ page: Page, of document: ScopedDocument, heading: String? = nil) {
    self.document = document
    self.page = page
    self.heading = heading
    sentences = Sentence.split(page.text)
    chosen = sentences.indices
  }

  init(_ passage: Passage) {
    self.init(passage.page, of: passage.document, heading: passage.headingPath.last)
    chosen = indices(overlapping: passage.chunk.range)
  }

  var range: Range<Int> { range(of: chosen) }
  var text: String { page.text[bytes: range] }
  var words: Int { sentences[chosen].reduce(0) { $0 + $1.words } }
  var citation: Citation { Citation(range, on: page, of: document) }

  /// Earlier words that are read before it: the lead, or the head of the table in which it starts.
  var introduction: Range<Int> {
    if let lead, lead < chosen.lowerBound { return sentences[lead].range }
    return chosen.isEmpty ? 0..<0 : Chunker.head(ofRow: chosen.lowerBound, in: sentences, blocks: page.blocks)
  }

  /// What is quoted before it: the introduction, and in a table the line that names its group of rows.
  var openings: [Range<Int>] {
    [introduction, chosen.first.flatMap(group(of:)).map { sentences[$0].range } ?? 0..<0].filter { !$0.isEmpty }
  }

  /// The nearest sentence before it that names someone, for whom its pronouns may stand.
  var antecedent: String {
    sentences.indices[..<chosen.lowerBound].suffix(4).map(text(of:)).last { !Names.ranges(in: $0).isEmpty } ?? ""
  }

  func text(of index: Int) -> String { page.text[bytes: sentences[index].range] }

  func range(of indices: Range<Int>) -> Range<Int> {
    indices.isEmpty
      ? 0..<0 : sentences[indices.lowerBound].range.lowerBound..<sentences[indices.upperBound - 1].range.upperBound
  }

  func indices(overlapping range: Range<Int>) -> Range<Int> {
    let first = sentences.firstIndex(reaching: { $0.range.upperBound > range.lowerBound })
    return first..<max(first, sentences.firstIndex(reaching: { $0.range.lowerBound >= range.upperBound }))
  }

  /// The lead as an excerpt of its own, and then the rest.
  var withLeadApart: [Excerpt] {
    var rest = self
    rest.lead = nil
    return (lead.map { [rest.choosing($0..<$0 + 1)] } ?? []) + [rest]
  }

  func overlaps(_ other: Excerpt) -> Bool {
    document == other.document && page.number == other.page.number && chosen.overlaps(other.chosen)
  }

  /// The sentences of this page that are under the same heading as the excerpt, and the first of them if the
  /// heading is on this page.
  func section(in outline: [Heading]) -> (sentences: Range<Int>, start: Int?) {
    let headings = outline.filter { $0.page == page.number }.compactMap { heading -> (index: Int, isOwnLine: Bool)? in
      let index = sentences.firstIndex(reaching: { $0.range.upperBound > heading.offset })
      return index < sentences.count ? (index, text(of: index).utf8.count <= heading.title.utf8.count + 12) : nil
    }
    let start = headings.last { $0.index <= chosen.lowerBound }.map { $0.index + ($0.isOwnLine ? 1 : 0) }
    // A heading may stand right above another, and then what it introduces is under that one.
    let end = headings.first { $0.index >= chosen.upperBound && $0.index > start ?? -1 }?.index ?? sentences.count
    return (min(start ?? 0, end)..<end, start.flatMap { $0 < end ? $0 : nil })
  }

  func choosing(_ indices: Range<Int>) -> Excerpt {
    var copy = self
    copy.chosen = indices
    return copy
  }
}

/// The excerpts that make an answer by themselves, strongest first.
struct Quote: Sendable {
  var excerpts: [Excerpt]
  /// The few words that answer, where the extractor is sure of them.
  var key: String?
  var isProcedure: Bool = false
  /// True for the opening of a section whose heading is what was asked about.
  var isSection: Bool = false

  /// An introduction comes first: a table's rows mean nothing without its header.
  var text: String {
    excerpts.map { excerpt in
      (excerpt.openings.map { excerpt.page.text[bytes: $0] } + [excerpt.text]).joined(separator: "\n")
    }
    .joined(separator: isProcedure ? "\n" : "\n\n")
  }

  var citations: [Citation] {
    excerpts.flatMap { excerpt in
      [excerpt.citation]
        + excerpt.openings.map { Citation($0, on: excerpt.page, of: excerpt.document) }
    }.uniqued()
  }
}
