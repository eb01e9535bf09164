import FolioValues

/// Finds the headings that a place in a document is under.
package struct Sections: Sendable {
  private let headings: [Heading]
  private let parents: [Int?]

  /// `headings` are in page order.
  package init(_ headings: [Heading]) {
    self.headings = headings
    var open: [Int] = []
    parents = headings.indices.map { ordinal in
      while let last = open.last, headings[last].level >= headings[ordinal].level { open.removeLast() }
      defer { open.append(ordinal) }
      return open.last
    }
  }

  package func offsets(onPage page: Int) -> [Int] {
    headings[headings.firstIndex(reaching: { $0.page >= page })...].prefix { $0.page == page }.map(\.offset)
  }

  /// The last heading at or before a place.
  package func ordinal(page: Int, offset: Int) -> Int? {
    let next = headings.firstIndex(reaching: { ($0.page, $0.offset) > (page, offset) })
    return next == 0 ? nil : next - 1
  }

  /// The titles from the outermost heading down to this one.
  package func headingPath(_ ordinal: Int?) -> [String] {
    guard let ordinal, headings.indices.contains(ordinal) else { return [] }
    return sequence(first: ordinal) { parents[$0] }.map { headings[$0].title }.reversed()
  }
}
