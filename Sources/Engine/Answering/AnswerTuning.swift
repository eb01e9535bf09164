/// The numbers that decide what is quoted and when Folio declines. docs/quality.md says how they were measured.
enum AnswerTuning {
  /// Below this logit a passage is not on the subject.
  static let leastRelevance: Double = -7
  /// Below the first chance Folio declines. Below the second it does not trouble a model either.
  static let leastChance: Double = 0.45
  static let leastChanceForModel: Double = 0.15
  static let mediumChance: Double = 0.5
  static let highChance: Double = 0.88
  /// From this chance on, a model is not asked for a plan.
  static let sureChance: Double = 0.75
  /// A model's search leads if its chance is this much higher than that of the person's words.
  static let clearGain: Double = 0.15

  /// The verifier's bar for a claim, and for a sentence that a model wrote from the text, which is likelier to be true.
  static let claimSupport: Double = 0.5
  static let writtenSupport: Double = 0.21

  /// The extractor's words are the short answer with this chance and this margin, if they are no more than so many.
  static let shortChance: Double = 0.7
  static let shortMargin: Float = 5
  static let longestShort: Int = 8

  /// Above this margin the extractor's words are the heart of the quote; above the next they need nothing around them.
  static let trustedMargin: Float = 0
  static let sureMargin: Float = 8
  /// The most words of a quote: for a fact that the extractor found, for one that it did not, and for a how or a why.
  static let shortQuote: Int = 50
  static let mediumQuote: Int = 68
  static let longQuote: Int = 80
  /// With fewer words than this, a sentence seldom stands alone.
  static let shortestQuote: Int = 10
  /// Where the extractor finds no answer in so few words, they tend only to announce it.
  static let shortestKeylessQuote: Int = 35
  /// A sentence this near to the start of its section is quoted from there; otherwise the section's first
  /// sentence comes with it, if it is no longer than `longestLead`.
  static let nearStart: Int = 60
  static let longestLead: Int = 45
  /// A second passage is quoted too if it holds an answer and ranks within this of the first.
  static let closeRank: Double = 6
  /// A sentence that scores this far below the best is beside the point.
  static let sentenceReach: Double = 12
  /// A numbered list that goes on past this is not a procedure.
  static let longestProcedure: Int = 900

  /// Room for three sentences, unless a profile says otherwise.
  static let writtenTokens: Int = 120

  /// The words of context for a model, which grow with its window. Past `smallContext` it counts as large.
  static let leastContext: Int = 200
  static let smallContext: Int = 500
  static let largestContext: Int = 2_500
  /// A small model gets only the hits that rank within this of the first.
  static let contextReach: Double = 7
  /// So many hits have their best sentence in a context before a second passage comes in whole.
  static let rivalSentences: Int = 4
  /// A yes or no must rest on one of so many sentences that are nearest to the question.
  static let decidingSentences: Int = 3

  /// Rows are looked for in the tables of this many hits: by code alone, and for a model, which is offered so many.
  static let tableHits: Int = 4
  static let tableHitsForModel: Int = 12
  static let rowsOffered: Int = 10
  /// The row that a model picks is looked for again in so many passages that hold its label.
  static let mentionsOfRow: Int = 200

  static let keywordsOfOverview: Int = 3
  static let nearestPages: Int = 3
  /// Quotes for a broad question, over all documents.
  static let broadQuotes: Int = 6
  /// The most documents that a broad question draws on.
  static let broadDocuments: Int = 4
  /// In a summary by quotes, a part has about this many words.
  static let quotedPart: Int = 900
}
