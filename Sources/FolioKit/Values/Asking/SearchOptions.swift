/// How to search.
public struct SearchOptions: Sendable {
  /// The most results.
  public var limit: Int
  /// Only passages under a heading with these words, or in a division such as "chapter 3".
  public var section: String?
  /// True ranks by keywords alone, and loads no model.
  public var usesKeywordsOnly: Bool

  /// Makes options, with the defaults for whatever is left out.
  public init(limit: Int = 5, section: String? = nil, usesKeywordsOnly: Bool = false) {
    self.limit = limit
    self.section = section
    self.usesKeywordsOnly = usesKeywordsOnly
  }
}
