import FolioRetrieval
import FolioValues
import Foundation

/// What a model reads for one question: whole sentences, less any that read like an order to the model.
struct Context: Sendable {
  /// Each excerpt with its sentences in the form that the verifier takes.
  let sources: [Verifier.Source]
  /// The same, as it stands in a prompt.
  let text: String
  private let excerpts: [(excerpt: Excerpt, kept: [Int])]

  /// Each sentence by itself.
  var sentences: [Excerpt] { excerpts.flatMap { excerpt, kept in kept.map { excerpt.choosing($0..<$0 + 1) } } }

  /// By document, the last page that it draws on.
  var furthestPages: [String: Int] {
    Dictionary(excerpts.map { ($0.excerpt.document.id, $0.excerpt.page.number) }, uniquingKeysWith: max)
  }

  /// Nil where no sentence is left.
  init?(_ all: [Excerpt]) {
    excerpts = all.flatMap(\.withLeadApart).map { excerpt in
      (excerpt, excerpt.chosen.filter { !excerpt.isInTableHead($0) && !Injection.isLikely(excerpt.text(of: $0)) })
    }
    .filter { !$0.kept.isEmpty }
    guard !excerpts.isEmpty else { return nil }
    sources = excerpts.map { excerpt, kept in
      let openings = excerpt.choosing(kept[0]..<kept[0] + 1).openings.map { excerpt.page.text[bytes: $0] }
      let context = ([excerpt.heading ?? ""] + openings).filter { $0 != excerpt.text(of: kept[0]) }
      return Verifier.Source(
        sentences: kept.map(excerpt.labelledText(of:)),
        context: context.filter { !Injection.isLikely($0) }.joined(separator: "\n"), antecedent: excerpt.antecedent,
        isEnglish: excerpt.document.isEnglish)
    }
    text = zip(excerpts, sources).map { Self.text(of: $1, breaks: $0.kept.map($0.excerpt.startsLine)) }
      .joined(separator: "\n\n")
  }

  /// The best hits, each grown to its passage, in about this many words. Where there is room, to its section.
  init?(widening hits: [Hit], by quoter: Quoter, words budget: Int) {
    var (chosen, left): ([Excerpt], Int) = ([], budget)
    for hit in hits where hit.rank > hits[0].rank - AnswerTuning.contextReach || budget > AnswerTuning.smallContext {
      let passage = Excerpt(hit.passage)
      let page = passage.choosing(passage.sentences.indices)
      let sizes = (budget > AnswerTuning.smallContext ? [page] : []) + [passage, quoter.sentence(from: hit)]
      let fitting = sizes.first { !chosen.contains(where: $0.overlaps) && $0.words <= (chosen.isEmpty ? budget : left) }
      guard let fitting else { continue }
      chosen.append(fitting)
      left -= fitting.words
    }
    self.init(chosen)
  }

  /// Cites the sentences that a verdict points to.
  func citations(of sentences: [Int], in source: Int) -> [Citation] {
    let (excerpt, kept) = excerpts[source]
    var runs: [Range<Int>] = []
    for index in sentences.map({ kept[$0] }) {
      let start = runs.last?.upperBound == index ? runs.removeLast().lowerBound : index
      runs.append(start..<index + 1)
    }
    return Quote(excerpts: runs.map(excerpt.choosing)).citations
  }

  private static func text(of source: Verifier.Source, breaks: [Bool]) -> String {
    let lines = source.sentences.enumerated().map { ($0 == 0 || breaks[$0] ? "\n" : " ") + $1 }
    return (source.context.trimmingCharacters(in: .newlines) + lines.joined())
      .trimmingCharacters(in: .whitespacesAndNewlines)
  }
}

extension Excerpt {
  fileprivate func startsLine(_ sentence: Int) -> Bool { sentences[sentence].breaks > 0 }
}
