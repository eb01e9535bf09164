/// A passage that matches a search.
public struct SearchResult: Sendable, Hashable {
  /// How a passage was found.
  public struct Match: Sendable, Hashable {
    /// The name that `--json` prints.
    public let rawValue: String

    private init(rawValue: String) { self.rawValue = rawValue }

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

  package init(place: Place, section: String?, text: String, matches: [Range<Int>], score: Double, match: Match) {
    self.place = place
    self.section = section
    self.text = text
    self.matches = matches
    self.score = score
    self.match = match
  }
}
