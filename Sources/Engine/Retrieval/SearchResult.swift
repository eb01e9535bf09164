import FolioStore
import FolioText

/// A passage that matches a search.
public struct SearchResult: Sendable, Hashable {
  /// How a passage was found.
  public struct Match: Sendable, Hashable {
    /// The name that `--json` prints.
    public let rawValue: String

    /// By its words.
    public static let keyword: Match = Match(rawValue: "keyword")
    /// By its meaning.
    public static let semantic: Match = Match(rawValue: "semantic")
    /// By both.
    public static let hybrid: Match = Match(rawValue: "hybrid")
  }

  /// The document and page.
  public let place: Place
  /// The nearest heading above the passage.
  public let section: String?
  /// The passage, word for word.
  public let text: String
  /// Where the words searched for stand in `text`, as UTF-8 offsets.
  public let matches: [Range<Int>]
  /// From 0 to 1; higher is better.
  public let score: Double
  /// How it was found.
  public let match: Match
}

extension SearchResult {
  init(_ hit: Hit, for query: Query) {
    let words = Word.split(hit.passage.text)
    let wanted = Set(query.keywords.map(\.term))
    self.init(
      place: Place(hit.passage.page, of: hit.passage.document), section: hit.passage.headingPath.last,
      text: hit.passage.text,
      matches: zip(words, Analyzer.terms(of: words)).filter { wanted.contains($1) }.map(\.0.range), score: hit.score,
      match: hit.match)
  }
}

/// A page of a document.
public struct Place: Sendable, Hashable, Codable {
  /// The document's file name.
  public let document: String
  /// The document's id.
  public let documentID: String
  /// The physical page, from 1.
  public let page: Int
  /// What is printed on the page.
  public let label: String
  /// True when Folio estimated the page.
  public let isApproximate: Bool

  /// The page as a person reads it: `p. 12`, or `about p. 12` where it is estimated.
  public var pageName: String { (isApproximate ? "about p. " : "p. ") + label }

  package init(_ page: Page, of document: ScopedDocument) {
    self.document = document.name
    documentID = document.id
    self.page = page.number
    label = page.label
    isApproximate = page.isApproximate
  }
}
