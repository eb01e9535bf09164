import FolioCore
import FolioInference
import FolioRetrieval
import FolioText
import Foundation

/// Tests a claim against text: by an entailment model and shared words together, and its figures and names exactly.
/// The question that led to the claim is never evidence.
struct Verifier: Sendable {
  struct Source: Sendable {
    let sentences: [String]
    /// The heading and the table's head.
    var context: String = ""
    /// An earlier sentence, with the name for which a pronoun may stand.
    var antecedent: String = ""
    /// The entailment model knows only English.
    var isEnglish: Bool = true
  }

  enum Verdict: Equatable {
    /// Indices into the sources, and into that source's sentences.
    case supported(source: Int, sentences: [Int])
    case contradicted(source: Int, sentences: [Int])
    case notFound
  }

  private struct Premise {
    let source: Int
    let sentences: [Int]
    let text: String
    let words: Double
  }

  /// A claim may draw on this many sentences of one source.
  private static let mostSentences: Int = 3
  private static let mostPremises: Int = 3
  /// The model calls unrelated texts contradictory, so a contradiction must also share this much of the claim.
  private static let leastSharedByContradiction: Double = 0.5
  private static let leastContradiction: Double = 0.6
  /// A paraphrase has few of its source's word pairs, and a changed fact most. Only past this share do they vouch.
  private static let nearCopy: Double = 0.85

  let model: any EntailmentModel
  /// The least chance of support that counts, for a claim that was as likely as not to have it.
  let leastChance: Double

  func verdict(on claim: String, in sources: [Source]) async throws -> Verdict {
    let premises = Self.premises(for: claim, in: sources)
    guard let closest = premises.first else { return .notFound }
    guard sources[closest.source].isEnglish else {
      // One changed word can turn a sentence round, and no model is there to say whether it does.
      let copied = premises.first { Self.pairs(of: claim).isSubset(of: Self.pairs(of: $0.text)) && $0.words == 1 }
      return copied.map { .supported(source: $0.source, sentences: $0.sentences) } ?? .notFound
    }
    let judged = Array(zip(premises, try await model.judge(claim, by: premises.map(\.text))))
    let faults = premises.map { ExactCheck(claim: claim, evidence: $0.text, source: sources[$0.source]).fault }
    let sound = zip(judged, faults).filter { $1 == nil && $0.1.follows > $0.1.contradicts }.map(\.0)
    if let (premise, entailment) = sound.max(by: { $0.1.follows < $1.1.follows }) {
      let pairs = Self.pairs(of: claim)
      let copied = Double(pairs.intersection(Self.pairs(of: premise.text)).count) / Double(max(pairs.count, 1))
      let logOdds = LogisticModel.support.logOdds(of: [
        "entailment": Self.logOdds(entailment.follows), "contradiction": Self.logOdds(entailment.contradicts),
        "copy": max(copied - Self.nearCopy, 0) / (1 - Self.nearCopy),
      ])
      if logOdds.sigmoid >= leastChance {
        return .supported(source: premise.source, sentences: premise.sentences)
      }
    } else if let fault = faults[0] {
      Trace.note("the claim fails on \(fault)")
    }
    Trace.note("chances of contradiction: \(judged.map { $0.1.contradicts.rounded(places: 2) })")
    let opposed = zip(judged, faults).first { pair, fault in
      pair.0.words >= Self.leastSharedByContradiction && pair.0.source == closest.source
        && (pair.1.contradicts >= Self.leastContradiction || fault == .otherFigure)
    }
    return opposed.map { .contradicted(source: $0.0.0.source, sentences: $0.0.0.sentences) } ?? .notFound
  }

  /// For each source, the sentence that has most of the claim's words, and it with those that add to it. Fullest first.
  private static func premises(for claim: String, in sources: [Source]) -> [Premise] {
    let wanted = claim.contentTerms
    var premises: [Premise] = []
    for (number, source) in sources.enumerated() {
      let terms = source.sentences.map(\.contentTerms)
      var (missing, chosen) = (wanted, [Int]())
      func add(_ sentences: [Int]) {
        // The heading and the antecedent come in only where the claim needs them.
        let own = sentences.reduce(wanted) { $0.subtracting(terms[$1]) }
        let before = [source.context, source.antecedent].filter { !own.isDisjoint(with: $0.contentTerms) }
        let text = (before + sentences.map { source.sentences[$0] }).joined(separator: "\n")
        let words = Double(wanted.intersection(text.contentTerms).count) / Double(max(wanted.count, 1))
        premises.append(Premise(source: number, sentences: sentences, text: text, words: words))
      }
      while chosen.count < mostSentences {
        let gains = terms.map { $0.intersection(missing).count }
        func distance(_ index: Int) -> Int { abs(index - (chosen.first ?? 0)) }
        guard let best = gains.indices.max(by: { (gains[$0], distance($1)) < (gains[$1], distance($0)) }),
          gains[best] > 0
        else { break }
        chosen.append(best)
        missing.subtract(terms[best])
        if chosen.count == 1 { add(chosen) }
      }
      if chosen.count > 1 { add(chosen.sorted()) }
    }
    let ranked = premises.enumerated().sorted { ($0.1.words, $1.0) > ($1.1.words, $0.0) }
    return ranked.prefix(mostPremises).map(\.1)
  }

  private static func pairs(of text: String) -> Set<[String]> {
    let terms = Analyzer.terms(of: text)
    return Set(zip(terms, terms.dropFirst()).map { [$0, $1] })
  }

  private static func logOdds(_ probability: Double) -> Double {
    log(probability / max(1 - probability, .leastNormalMagnitude)).clamped(to: -6...6)
  }
}
