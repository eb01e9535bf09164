import FolioText
import FolioValues

/// A passage with the page that it stands on.
package struct Passage: Sendable {
  package let document: ScopedDocument
  package let page: Page
  package let chunk: Chunk
  /// The headings that it is under, outermost first.
  package let headingPath: [String]

  package var text: String { page.text[bytes: chunk.range] }
  package var place: Place { Place(page, of: document) }
  package var role: Block.Role { page.role(of: chunk.range) }
  package var indexText: String { chunk.indexText(in: page.text, under: headingPath) }
}

/// The passages in a scope, numbered from 0 in document and page order. These numbers are called slots.
package final class ScopedIndex {
  package struct Span {
    package let document: ScopedDocument
    package let slots: Range<Int>
    let ordinals: Range<Int>
    let all: [PassageRecord]

    package var records: ArraySlice<PassageRecord> { all[ordinals] }

    func slot(_ ordinal: Int) -> Int { ordinal - ordinals.lowerBound + slots.lowerBound }
    func ordinal(_ slot: Int) -> Int { slot - slots.lowerBound + ordinals.lowerBound }
  }

  package let spans: [Span]
  package let count: Int
  let view: ScopedView
  private var sections: [Int: Sections] = [:]

  package init(_ view: ScopedView) throws {
    var count = 0
    spans = try view.documents.map { document in
      let all = try view.cache.records(revision: document.revision, on: view.connection)
      let start = all.firstIndex(reaching: { $0.page >= document.pages.lowerBound })
      let end = all.firstIndex(reaching: { $0.page >= document.pages.upperBound })
      defer { count += end - start }
      return Span(document: document, slots: count..<count + end - start, ordinals: start..<end, all: all)
    }.filter { !$0.slots.isEmpty }
    self.count = count
    self.view = view
  }

  /// The passages that hold any of the phrases, in slot order, with how often each does.
  package func occurrences(ofAny phrases: [[String]]) throws -> [(slot: Int, count: Int)] {
    guard let first = spans.first, let last = spans.last else { return [] }
    let start = KeywordIndex.row(document: first.document.key, ordinal: first.ordinals.lowerBound)
    let end = KeywordIndex.row(document: last.document.key, ordinal: last.ordinals.upperBound)
    var found: [(slot: Int, count: Int)] = []
    let bounds = spans.map { (key: $0.document.key, ordinals: $0.ordinals, shift: $0.slot(0)) }
    var current = 0
    try KeywordIndex.find(anyOf: phrases, in: start..<end, on: view.connection) { document, ordinal, count in
      while bounds[current].key < document { current += 1 }
      guard bounds[current].key == document, bounds[current].ordinals.contains(ordinal) else { return }
      found.append((ordinal + bounds[current].shift, count))
    }
    return found
  }

  package func spanIndex(at slot: Int) -> Int { spans.firstIndex(reaching: { $0.slots.upperBound > slot }) }

  package func span(at slot: Int) -> Span { spans[spanIndex(at: slot)] }

  package func record(at slot: Int) -> PassageRecord {
    let span = span(at: slot)
    return span.all[span.ordinal(slot)]
  }

  package func passage(at slot: Int) throws -> Passage? {
    let (document, record) = (span(at: slot).document, record(at: slot))
    guard let page = try view.page(record.page, of: document.id) else { return nil }
    let known = try sections[document.key] ?? Sections(view.outline(of: document.id))
    sections[document.key] = known
    return Passage(
      document: document, page: page, chunk: Chunk(range: record.range, header: record.header),
      headingPath: known.headingPath(record.section))
  }
}
