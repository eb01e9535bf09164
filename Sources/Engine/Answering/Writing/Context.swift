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

  /// The best hit's passage and a sentence of each rival, which then grow to their passages, in about this many words.
  /// Where there is room, they grow to their pages.
  init?(widening hits: [Hit], by quoter: Quoter, words budget: Int) {
    let isLarge = budget > AnswerTuning.smallContext
    let near = hits.filter { isLarge || $0.rank > hits[0].rank - AnswerTuning.contextReach }
    var chosen: [Int: (excerpt: Excerpt, size: Int)] = [:]
    func offer(_ excerpt: Excerpt, for index: Int) {
      let others = chosen.filter { $0.key != index }.values
      guard !others.contains(where: { excerpt.overlaps($0.excerpt) }), let size = Context([excerpt])?.size,
        others.reduce(size, { $0 + $1.size }) <= budget || chosen.isEmpty
      else { return }
      chosen[index] = (excerpt, size)
    }
    for (index, hit) in near.enumerated() {
      if index < AnswerTuning.rivalSentences { offer(quoter.sentence(from: hit), for: index) }
      if index == 0 { offer(Excerpt(hit.passage), for: index) }
    }
    for (index, passage) in near.map({ Excerpt($0.passage) }).enumerated() {
      offer(passage, for: index)
      if isLarge { offer(passage.choosing(passage.sentences.indices), for: index) }
    }
    self.init(chosen.sorted { $0.key < $1.key }.map(\.value.excerpt))
  }

  /// As so many words of prose. A digit is a token of its own, so a table takes far longer to read than it looks.
  private var size: Int { (text.utf8.count + 3 * text.count(where: \.isNumber)) / 6 }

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
    // A row that has its heads beside its cells needs none above it.
    let isLabelled = !source.sentences.contains { $0.contains(" | ") }
    let opening = source.context.split(separator: "\n").filter { !isLabelled || !$0.contains("| ") }
    return (opening.joined(separator: "\n") + lines.joined())
      .trimmingCharacters(in: .whitespacesAndNewlines)
  }
}

extension Excerpt {
  fileprivate func startsLine(_ sentence: Int) -> Bool { sentences[sentence].breaks > 0 }
}
