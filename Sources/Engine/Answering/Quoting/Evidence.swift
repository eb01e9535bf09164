import FolioRetrieval
import FolioText
import FolioValues
import Foundation

/// Weighs whether the best hit answers the question. The extractor must have read it, where it can.
struct Evidence {
  /// The chance, from 0 to 1, that the first hit's page holds the answer.
  let chance: Double
  let isEnough: Bool

  var confidence: Answer.Confidence {
    chance >= AnswerTuning.highChance ? .high : chance >= AnswerTuning.mediumChance ? .medium : .low
  }

  init(_ retrieved: RetrievalResult, isPageNamed: Bool) {
    guard let best = retrieved.hits.first else {
      (chance, isEnough) = (0, false)
      return
    }
    let wantsFact = retrieved.query.form.wantsFact
    let rival = retrieved.hits.first {
      $0.passage.page.number != best.passage.page.number || $0.passage.document != best.passage.document
    }
    let lead = min(rival.map { best.rank - $0.rank } ?? .infinity, 8)
    // The extractor was trained on prose. That it finds no answer in a table says nothing.
    let isTable = best.passage.text.contains(" | ")
    let margin = min(max(Double(best.span?.margin ?? 0), isTable ? 0 : -10), 12)
    let weights = AnswerTuning.chanceWeights
    var odds =
      weights.base + weights.relevance * best.relevance + weights.lead * lead + weights.coverage * best.coverage
    odds += wantsFact ? weights.fact + weights.factMargin * margin : weights.margin * margin
    // With no cross-encoder there is too little to go on to be sure.
    chance = min(1 / (1 + exp(-odds)), best.logit == nil ? AnswerTuning.highChance - 0.01 : 1)

    // On the topic, but without the thing asked for.
    let margins = retrieved.hits.prefix(2).compactMap(\.span?.margin)
    let isNearMiss =
      wantsFact && !isTable && margins.max().map { $0 < AnswerTuning.leastMargin } == true
    // Where the person has named the page, sharing words with the question is enough.
    let isOnSubject =
      retrieved.hits.contains { $0.relevance >= AnswerTuning.leastRelevance } || isPageNamed && best.coverage > 0
    let lacksPrice = retrieved.query.form.wantsPrice && !Self.mayHoldPrice(best.passage.indexText)
    isEnough =
      !lacksPrice && !isNearMiss && !retrieved.lacksYear
      && isOnSubject
  }

  private static func mayHoldPrice(_ text: String) -> Bool {
    let money = Set(
      Analyzer.terms(
        of: "cost price fee free pay dollar euro pound rupee yen cent penny pence shilling franc usd eur gbp rs"))
    return text.contains(where: \.isCurrencySymbol) || !money.isDisjoint(with: Analyzer.terms(of: text))
  }
}
