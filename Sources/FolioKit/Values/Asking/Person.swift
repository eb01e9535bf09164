/// Someone who appears in the pages read.
public struct Person: Sendable, Hashable {
  /// The name that the pages use most.
  public let name: String
  /// The others that the pages read show to be the same person's.
  public let otherNames: [String]
  /// What is known of them so far.
  public let description: String
  /// Whose words `description` is in.
  public let source: Answer.Source
  /// Its proof.
  public let citations: [Citation]
  /// Where they are first named.
  public let firstPlace: Place
  /// Where they were last named.
  public let latestPlace: Place

  package init(
    name: String, otherNames: [String], description: String, source: Answer.Source, citations: [Citation],
    firstPlace: Place, latestPlace: Place
  ) {
    self.name = name
    self.otherNames = otherNames
    self.description = description
    self.source = source
    self.citations = citations
    self.firstPlace = firstPlace
    self.latestPlace = latestPlace
  }
}
