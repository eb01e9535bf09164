import FolioCore
import FolioInference
import FolioText
import Foundation

/// Tests a sentence that condenses a text, against the few sentences that hold most of its words, wherever they stand.
/// It must follow from them, and its figures and names must be right.
struct GistVerifier: Sendable {
  /// The entailment model passes a claim that is stitched from more, though a third of those are wrong.
  private static let mostSentences: Int = 3
  private static let leastShared: Double = 0.5
  private static let mostContradiction: Double = 0.1
  /// Of sentences that scored less, a quarter were wrong, which is too many for what is stated as fact.
  private static let leastEntailment: Double = 0.85
  private static let leastSharedOfWhole: Double = 0.35
  private static let conjunctions: Set<String> = [
    "while", "despite", "but", "which", "who", "with", "as", "although", "though", "because", "due", "where", "after",
    "when",
  ]

  let model: any EntailmentModel
  let grounds: [Statement]
  /// Names that the claim may use besides those of the grounds.
  let labels: String
  let isEnglish: Bool
  /// The terms of the question, which count neither for a sentence nor against it.
  let asked: Set<String>
  private let terms: [Set<String>]
  private let counts: [String: Int]

  init(
    model: any EntailmentModel, grounds: [Statement], labels: String, isEnglish: Bool, asked: Set<String>,
    names: [String]
  ) {
    (self.model, self.grounds, self.labels, self.isEnglish, self.asked) = (model, grounds, labels, isEnglish, asked)
    terms = grounds.map { names.isEmpty || names.contains(where: $0.text.contains) ? $0.text.contentTerms : [] }
    counts = terms.reduce(into: [:]) { counts, terms in for term in terms { counts[term, default: 0] += 1 } }
  }

  /// The sentence, or as much of it as the grounds bear out. A model's errors gather in the clauses that it hangs on.
  func supportedPart(of sentence: String) async throws -> Statement? {
    let shorter = isEnglish ? Self.withoutLastClause(sentence) : nil
    var chosen = try await support(for: sentence)
    if let shorter, let found = chosen {
      // A long sentence that is mostly right would carry a clause that the text lacks.
      let added = sentence.contentTerms.subtracting(shorter.contentTerms)
      if Self.share(of: added, in: found.map { grounds[$0].text }.joined(separator: " ")) < Self.leastShared {
        chosen = nil
      }
    }
    if let chosen { return Statement(text: sentence, citations: chosen.flatMap { grounds[$0].citations }.uniqued()) }
    guard let shorter else { return nil }
    return try await supportedPart(of: shorter)
  }

  /// Nil unless what follows the last comma starts with a participle or a conjunction, and so can go.
  static func withoutLastClause(_ sentence: String) -> String? {
    guard let comma = sentence.range(of: ", ", options: .backwards),
      case let rest = String(sentence[..<comma.lowerBound]),
      let opening = Word.split(String(sentence[comma.upperBound...])).first?.text,
      opening.hasSuffix("ing") || conjunctions.contains(opening), Word.split(rest).count >= 6,
      !conjunctions.contains(Word.split(rest)[0].text) || rest.contains(", "),
      rest.count(where: { "\"“”".contains($0) }) % 2 == 0
    else { return nil }
    return rest + "."
  }

  private static func share(of terms: Set<String>, in text: String) -> Double {
    terms.isEmpty ? 1 : Double(terms.intersection(text.contentTerms).count) / Double(terms.count)
  }

  private func support(for claim: String) async throws -> [Int]? {
    let wanted = claim.contentTerms
    let chosen = evidence(for: wanted)
    guard !chosen.isEmpty else { return nil }
    let premise = chosen.map { grounds[$0].text }.joined(separator: " ")
    let source = Verifier.Source(sentences: grounds.map(\.text), context: labels)
    let near = Self.share(of: wanted.subtracting(asked.filter { counts[$0] == nil }), in: premise)
    guard ExactCheck(claim: claim, evidence: premise, source: source).fault == nil, near >= Self.leastSharedOfWhole
    else {
      return nil
    }
    let judged = try await model.judge(claim, by: [premise])[0]
    return judged.contradicts < Self.mostContradiction && judged.follows >= Self.leastEntailment ? chosen : nil
  }

  /// The sentence of the grounds that a claim which failed was most likely made from, if it can stand alone.
  func source(of claim: String) -> Statement? {
    let wanted = claim.contentTerms
    func weight(_ index: Int) -> Double {
      terms[index].intersection(wanted).sorted().reduce(0) { $0 + 1 / Double(counts[$1, default: 1]).squareRoot() }
    }
    return grounds.indices.filter { terms[$0].intersection(wanted).count >= 3 && (5...24).contains(terms[$0].count) }
      .max { weight($0) < weight($1) }.map { grounds[$0] }
  }

  /// The sentences that hold most of the terms, the rare ones first. Of equals, the nearer to the best.
  private func evidence(for wanted: Set<String>) -> [Int] {
    var (missing, chosen) = (wanted, [Int]())
    while chosen.count < Self.mostSentences {
      let gains = terms.enumerated().map { index, own in
        let distance = Double(chosen.first.map { abs($0 - index) } ?? 0)
        let weight = own.intersection(missing).sorted().reduce(0) { $0 + 1 + 1 / Double(counts[$1, default: 1]) }
        return weight / (1 + distance / 20)
      }
      guard let best = gains.indices.max(by: { gains[$0] < gains[$1] }), gains[best] > 0 else { break }
      chosen.append(best)
      missing.subtract(terms[best])
    }
    return chosen.sorted()
  }
}
