import FolioValues

/// Where the ends of a document's pages lie once it has been read again, perhaps into other pages. Each end is found by
/// its last words. In doubt, what admits text moves earlier, and what hides it moves later.
package struct PageMap: Sendable {
  /// Visits a document's pages in order.
  package typealias Pages = (_ visit: (_ number: Int, _ text: String) -> Void) throws -> Void

  /// The last words read through one page.
  package struct Anchor: Sendable {
    package static let length: Int = 120

    package let page: Int
    /// Its first word may be cut.
    package let text: String

    package init(page: Int, text: String) {
      self.page = page
      self.text = text
    }

    /// The anchor of the next page. A short page takes words from those before it.
    package func following(_ number: Int, _ text: String) -> Anchor {
      Anchor(
        page: number,
        text: text.isEmpty ? self.text : String((self.text + "\n" + text.suffix(Self.length)).suffix(Self.length)))
    }
  }

  /// Where an anchor's words now stand.
  private struct Match {
    let oldPage: Int
    /// The last page that ends at or before their first occurrence, and the page of their last one.
    let wholePages: Int
    let lastPage: Int
  }

  /// So many words seldom come twice, and fit in an anchor in any language.
  private static let window: Int = 8

  /// For pages that cannot move, as a PDF's.
  package static let identity: PageMap = PageMap(matches: nil, pageCount: .max)

  /// In page order; nil when nothing moved.
  private let matches: [Match]?
  private let pageCount: Int

  private init(matches: [Match]?, pageCount: Int) {
    self.matches = matches
    self.pageCount = pageCount
  }

  /// `anchors` are of pages of the earlier reading, in order, and `oldCount` is how many pages that had.
  package init(from anchors: [Anchor], oldCount: Int, to pages: Pages) rethrows {
    let byPage = Dictionary(anchors.map { ($0.page, $0.text) }) { first, _ in first }
    var (end, isUnmoved) = (Anchor(page: 0, text: ""), true)
    try pages { number, text in
      end = end.following(number, text)
      if let old = byPage[number], !(old.isEmpty ? text.isEmpty : end.text.hasSuffix(old)) { isUnmoved = false }
    }
    self.init(
      matches: isUnmoved && end.page == oldCount ? nil : try Self.matches(of: anchors, in: pages), pageCount: end.page)
  }

  /// The last page that holds nothing from after the old page.
  package func lastPage(within oldPage: Int) -> Int {
    guard let matches else { return oldPage }
    return matches.prefix { $0.oldPage <= oldPage }.map(\.wholePages).max() ?? 0
  }

  /// The first page by which all of the old page has come.
  package func firstPage(completing oldPage: Int) -> Int {
    guard let matches, oldPage > 0 else { return oldPage }
    return matches.drop { $0.oldPage < oldPage }.map(\.lastPage).min() ?? pageCount
  }

  private static func matches(of anchors: [Anchor], in pages: Pages) rethrows -> [Match] {
    var wanted: [[String]: [Int]] = [:]
    for anchor in anchors {
      let words = Word.split(anchor.text).dropFirst(anchor.text.count < Anchor.length ? 0 : 1).map(\.text)
      if words.count >= window { wanted[words.suffix(window), default: []].append(anchor.page) }
    }
    var found: [[String]: (wholePages: Int, lastPage: Int)] = [:]
    var recent: [String] = []
    try pages { number, text in
      let words = Word.split(text)
      for (index, word) in words.enumerated() {
        if recent.count == window { recent.removeFirst() }
        recent.append(word.text)
        guard wanted[recent] != nil else { continue }
        found[recent] = (found[recent]?.wholePages ?? (index == words.count - 1 ? number : number - 1), number)
      }
    }
    let all = found.flatMap { words, place in
      wanted[words, default: []].map { Match(oldPage: $0, wholePages: place.wholePages, lastPage: place.lastPage) }
    }
    // Words that now stand after those of a later page, as a footnote may, say nothing of where their page ends.
    var limit = Int.max
    return all.sorted { $0.oldPage > $1.oldPage }.filter { match in
      defer { limit = min(limit, match.lastPage) }
      return match.wholePages < limit || match.lastPage <= limit
    }.reversed()
  }
}
