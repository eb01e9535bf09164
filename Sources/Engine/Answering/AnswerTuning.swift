/// The numbers that decide what is quoted and when Folio declines. docs/quality.md says how they were measured.
enum AnswerTuning {
  /// Below this logit a passage is not on the subject.
  static let leastRelevance: Double = -7
  /// Below this margin the extractor is all but sure that a passage lacks the fact asked for.
  static let leastMargin: Float = -13
  /// A logistic regression of whether the first page was right.
  static let chanceWeights:
    (base: Double, relevance: Double, lead: Double, coverage: Double, margin: Double, fact: Double, factMargin: Double) =
      (-0.65, 0.107, 0.093, 0.83, 0.069, -0.83, 0.123)
  static let mediumChance: Double = 0.5
  static let highChance: Double = 0.84

  /// Above this margin the extractor's words are the heart of the quote; above the next they need nothing around them.
  static let trustedMargin: Float = 0
  static let sureMargin: Float = 8
  /// The most words of a quote: for a fact that the extractor found, for one that it did not, and for a how or a why.
  static let shortQuote: Int = 50
  static let mediumQuote: Int = 68
  static let longQuote: Int = 80
  /// With fewer words than this, a sentence seldom stands alone.
  static let shortestQuote: Int = 10
  /// A sentence this near to the start of its section is quoted from there; otherwise the section's first
  /// sentence comes with it, if it is no longer than `longestLead`.
  static let nearStart: Int = 60
  static let longestLead: Int = 45
  /// A second passage is quoted too if it holds an answer and ranks within this of the first.
  static let closeRank: Double = 6
  /// A numbered list that goes on past this is not a procedure.
  static let longestProcedure: Int = 900

  /// Room for three sentences, unless a profile says otherwise.
  static let writtenTokens: Int = 120

  /// A written how-to must take this many words from the quote besides the question's, or half where there are few.
  static let wordsOfTask: Int = 6

  static let nearestPages: Int = 3
  /// Quotes for a broad question, over all documents.
  static let broadQuotes: Int = 6
  /// A summary has a part for about this many words, up to `mostParts`.
  static let wordsInPart: Int = 1_200
  static let mostParts: Int = 12
}
