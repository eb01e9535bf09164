import FolioRetrieval
import FolioText
import FolioValues
import Foundation

/// The one probability that sets an answer's confidence, or declines the question.
struct Evidence: Sendable {
  /// What a later step made of the passage, in log odds.
  enum Outcome: Double {
    /// One cell's row and column are what the question names.
    case namedCell = 2
    /// A model's answer passed the check, or it found the cells for a calculation.
    case answered = 0.5
    /// The model and the extractor, each by itself, gave the same words.
    case agreed = 1
    /// Nothing that the model wrote passed the check.
    case unsupported = -0.75
    /// The model read the context and said that it does not answer.
    case notStated = -2
  }

  private static let longestLead: Double = 8
  private static let margins: ClosedRange<Double> = -16...14
  /// A small model is too sure of itself, and its doubt says more than its assent.
  private static let modelOdds: ClosedRange<Double> = -6...2
  private static let modelWeight: Double = 0.5

  private var logOdds: Double

  /// The chance, from 0 to 1, that the first hit's page holds the answer.
  var chance: Double { logOdds.sigmoid }
  var isEnough: Bool { chance >= AnswerTuning.leastChance }

  var confidence: Answer.Confidence {
    chance >= AnswerTuning.highChance ? .high : chance >= AnswerTuning.mediumChance ? .medium : .low
  }

  /// The extractor must have read the best hit, where it can.
  init(_ retrieved: RetrievalResult, isPageNamed: Bool) {
    guard let best = retrieved.hits.first else {
      logOdds = -.infinity
      return
    }
    let rival = retrieved.hits.first { $0.passage.place != best.passage.place }
    let lead = min(rival.map { best.rank - $0.rank } ?? .infinity, Self.longestLead)
    logOdds =
      if let logit = best.logit {
        LogisticModel.reranked.logOdds(of: Self.features(of: best, in: retrieved, logit: logit, lead: lead))
      } else {
        LogisticModel.unreranked.logOdds(of: [
          "coverage": best.coverage, "lead": lead, "unknown": retrieved.unknownShare,
          "cosine": retrieved.isKeywordOnly ? 0.3 + best.coverage / 2 : best.cosine,
        ])
      }
    // Shared words alone are too little to be sure by.
    if best.logit == nil, retrieved.isKeywordOnly { logOdds = min(logOdds, 1) }
    // Where the person has named the page, sharing words with the question is enough.
    if isPageNamed, best.coverage > 0 { assumeEnough() }
  }

  mutating func add(_ outcome: Outcome) { logOdds += outcome.rawValue }

  /// Adds a model's own log odds that its context answers the question.
  mutating func add(modelOdds odds: Double) { logOdds += Self.modelWeight * odds.clamped(to: Self.modelOdds) }

  /// For a passage that holds the very thing named. It is then at least as likely as not.
  mutating func assumeOnSubject() { logOdds = max(logOdds, 0) }

  mutating func assumeEnough() {
    logOdds = max(logOdds, log(AnswerTuning.leastChance / (1 - AnswerTuning.leastChance)) + 0.01)
  }

  private static func features(of best: Hit, in retrieved: RetrievalResult, logit: Double, lead: Double)
    -> LogisticModel.Features
  {
    let form = retrieved.query.form
    // The extractor was trained on questions of fact about prose. That it finds nothing elsewhere says little.
    let isTable = best.passage.text.contains(" | ")
    let isFact = form.wantsFact && !isTable
    let margin = Double(best.span?.margin ?? 0).clamped(to: margins)
    return [
      "relevance": logit, "irrelevance": min(logit + 4, 0), "lead": lead, "coverage": best.coverage,
      "lacksYear": Double(retrieved.lacksYear),
      "table": Double(isTable), "practical": Double(form.isPractical), "fact": Double(isFact),
      "margin": form.isYesNo || isTable ? 0 : margin, "factMargin": isFact ? margin : 0,
      "factAbsence": isFact ? min(margin + 6, 0) : 0,
    ]
  }
}
