/// What the documents say of a claim.
public struct ClaimCheck: Sendable, Hashable {
  /// Whether they say the same.
  public struct Verdict: RawRepresentable, Sendable, Hashable, Codable {
    /// The name that `--json` prints.
    public let rawValue: String
    /// Makes a verdict from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// They say each sentence of it.
    public static let supported: Verdict = Verdict(rawValue: "supported")
    /// They say otherwise.
    public static let contradicted: Verdict = Verdict(rawValue: "contradicted")
    /// The pages in scope do neither, as far as Folio can tell.
    public static let notFound: Verdict = Verdict(rawValue: "not-found")
  }

  /// Whether the documents say the same.
  public let verdict: Verdict
  /// The words that support or contradict it.
  public let citations: [Citation]

  package init(_ verdict: Verdict, citations: [Citation] = []) {
    self.verdict = verdict
    self.citations = citations
  }
}
