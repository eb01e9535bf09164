import FolioStore

/// The numbers that decide the ranking. docs/quality.md says how they were measured.
package struct RetrievalTuning: Sendable {
  /// The share of keywords in the first ranking; the rest goes to vectors.
  package var keywordWeight: Double = 0.5
  /// In other languages the embedder is weaker and there is no reranker, so keywords count for more.
  package var foreignKeywordWeight: Double = 0.75
  /// The most passages that the cross-encoder reads.
  package var candidates: Int = 20
  /// In a scope with more passages than this, cosines are estimated first.
  package var exactScanLimit: Int = VectorScan.exactScanLimit
  /// For each hit that is wanted, so many of the leaders by estimate get their exact cosine.
  let rescoredPerHit: Int = 4

  /// BM25's k1 and b. Passages are short and of like length, so both are below the usual values.
  let k1: Double = 0.8
  let b: Double = 0.5
  /// The share of the keyword score that comes from the passage's whole page.
  let pageWeight: Double = 0.5
  /// The share of the fused score that comes from the better of the passages before and after.
  let neighbourWeight: Double = 0.08
  /// Two words side by side as in the question, relative to a single word.
  let pairWeight: Double = 0.5
  /// A word found only with a letter changed may be another word.
  let typoWeight: Double = 0.7

  /// A passage that holds the very code asked for, such as 5W-30, beats one that is merely alike.
  let codeBonus: Double = 0.5
  let namedPageBonus: Double = 0.5
  /// A document whose name or title is in the question.
  let namedDocumentBonus: Double = 0.15
  /// The encoders were trained on prose, and underrate a table when a figure is asked for.
  let tableBonus: Double = 0.28
  /// Contents and index pages name every topic and explain none.
  let listingPenalty: Double = 0.3
  /// A licence or a bibliography yields to the text, and is still found by a question about it.
  let apparatusPenalty: Double = 0.15

  /// What the fused score, with the bonuses above, is worth in the cross-encoder's logits.
  let fusedLogits: Double = 11
  /// The cross-encoder reads this many first. If the best of them has this logit, it goes on only to those whose fused
  /// score is within reach of that one's. That saves over a third of its work, and no first place.
  let firstReranked: Int = 6
  let clearLogit: Double = 0
  let rerankReach: Double = 0.45
  /// Below this logit the document's opening is read too, as its title page. It leads if it beats the best by this much.
  let doubtfulLogit: Double = 3
  /// A longer question is about something else.
  let keywordsOfOpening: Int = 3
  let openingLead: Double = 2
  /// In a list of results, what it is worth in logits to stand beside one of the best two.
  let besideBonus: Double = 5
  /// The extractor reads this many of the best passages, as far as they are within `extractorReach` of the first.
  let extractorDepth: Int = 4
  let extractorReach: Double = 6
  /// What a point of the extractor's margin is worth in logits. Below the floor, one "no answer" is as good as another.
  let extractorWeight: Double = 0.4
  let extractorFloor: Double = -4
  /// Below this margin a passage lacks the fact, and a relevant one that has it takes this lead.
  package static let absentMargin: Float = -12
  let answerLead: Double = 2

  package init() {}
}
