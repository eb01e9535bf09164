/// Words of a page that prove an answer. They are cut from the stored page by offsets; no model writes one.
public struct Citation: Sendable, Hashable, Codable {
  /// The document and page.
  public let place: Place
  /// The words, exactly as they stand in the page's text.
  public let quote: String
  /// Where they stand there, as UTF-8 offsets.
  public let range: Range<Int>

  package init(place: Place, quote: String, range: Range<Int>) {
    self.place = place
    self.quote = quote
    self.range = range
  }
}
