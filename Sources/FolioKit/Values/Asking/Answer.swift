import Foundation

/// What Folio says to a question.
public struct Answer: Sendable, Hashable, Codable, Identifiable {
  /// Whether the documents hold the answer.
  public struct Status: RawRepresentable, Sendable, Hashable, Codable {
    /// The name that `--json` prints.
    public let rawValue: String
    /// Makes a status from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// They do.
    public static let answered: Status = Status(rawValue: "answered")
    /// The pages in scope do not, as far as Folio can tell.
    public static let insufficientContext: Status = Status(rawValue: "insufficient_context")
  }

  /// How likely it is that the first citation answers the question.
  public struct Confidence: RawRepresentable, Sendable, Hashable, Codable {
    /// The name that `--json` prints.
    public let rawValue: String
    /// Makes a confidence from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Seldom wrong.
    public static let high: Confidence = Confidence(rawValue: "high")
    /// More often right than wrong.
    public static let medium: Confidence = Confidence(rawValue: "medium")
    /// Check the page.
    public static let low: Confidence = Confidence(rawValue: "low")
  }

  /// Whose words an answer is in.
  public struct Source: RawRepresentable, Sendable, Hashable, Codable {
    /// The name that `--json` prints.
    public let rawValue: String
    /// Makes a source from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The document's own.
    public static let quote: Source = Source(rawValue: "quote")
    /// A language model's.
    public static let model: Source = Source(rawValue: "model")
  }

  /// What an answer claims to be.
  public struct Kind: RawRepresentable, Sendable, Hashable, Codable {
    /// The name that `--json` prints.
    public let rawValue: String
    /// Makes a kind from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// What the cited page says.
    public static let fact: Kind = Kind(rawValue: "fact")
    /// The main points of some pages.
    public static let summary: Kind = Kind(rawValue: "summary")
    /// One reading of evidence from across the scope. Label it so.
    public static let interpretation: Kind = Kind(rawValue: "interpretation")
    /// A model's own knowledge, given on request, unchecked and with no citations. Label it so.
    public static let general: Kind = Kind(rawValue: "general")
  }

  /// A sentence of a summary or an interpretation, with its proof.
  public struct Claim: Sendable, Hashable, Codable {
    /// Its words, as they stand in the answer's text.
    public let text: String
    /// Indices into the answer's citations.
    public let citations: [Int]

    package init(text: String, citations: [Int]) {
      self.text = text
      self.citations = citations
    }
  }

  /// Names this answer in the history.
  public package(set) var id: String = String(UUID().uuidString.suffix(12)).lowercased()
  /// The question as it was understood: a follow-up is filled in from the question before.
  public let question: String
  /// Whether the documents hold the answer.
  public package(set) var status: Status = .answered
  /// The answer, or why there is none.
  public package(set) var text: String
  /// The bare answer, where there is one: `yes`, `no`, a name, or a figure with its unit.
  public package(set) var short: String?
  /// How a figure was calculated from the cited ones, as in `4,106 − 4,186 = −80`.
  public package(set) var working: String?
  /// The proof, strongest first.
  public package(set) var citations: [Citation] = []
  /// Each sentence of a summary or a written interpretation, with its own citations.
  public package(set) var claims: [Claim] {
    get { citedClaims ?? [] }
    set { citedClaims = newValue.isEmpty ? nil : newValue }
  }
  /// Where there is no answer, the pages that came closest.
  public package(set) var nearest: [Place] = []
  /// How likely it is that the first citation answers the question.
  public package(set) var confidence: Confidence = .low
  /// Questions that the same pages can answer.
  public package(set) var followUps: [String] = []
  /// Whose words `text` is in.
  public package(set) var source: Source = .quote
  /// What the answer claims to be.
  public package(set) var kind: Kind = .fact
  /// True when a document in scope was searched by keywords alone, as it has no vectors yet.
  public package(set) var isKeywordOnly: Bool = false
  /// True when the model stopped before its end. `text` then holds its whole sentences.
  public package(set) var isCutOff: Bool = false
  /// Why the model wrote nothing or stopped, where it was not for lack of support: it declined, or ran out of room.
  public package(set) var notice: String?
  /// Optional, so that an answer that a program encoded without it still decodes.
  private var citedClaims: [Claim]?
  /// The few words of the quote that answer, where the reader found them.
  package var key: String?
  /// By document id, the last page that the answer drew on, cited or not.
  package var furthestPages: [String: Int] = [:]

  /// `furthestPages`, with the pages that it cites or names as the nearest.
  package var pagesDrawnOn: [String: Int] {
    furthestPages.merging((citations.map(\.place) + nearest).map { ($0.documentID, $0.page) }, uniquingKeysWith: max)
  }

  package init(to question: String, _ text: String) {
    self.question = question
    self.text = text
  }

  package static func refusal(to question: String, _ reason: String, nearest: [Place] = []) -> Answer {
    var answer = Answer(to: question, reason)
    answer.status = .insufficientContext
    answer.nearest = nearest
    return answer
  }
}
