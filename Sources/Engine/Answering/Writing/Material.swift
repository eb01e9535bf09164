import FolioValues
import Foundation

/// What a model may see of a quote: its sentences, less any that read like an order to the model.
struct Material {
  /// Each excerpt with its sentences in the form that the support check takes.
  let sources: [SupportCheck.Source]
  /// The same, as it stands in a prompt.
  let text: String
  private let excerpts: [(excerpt: Excerpt, kept: [Int])]

  /// Nil where no sentence is left.
  init?(_ quote: Quote) {
    excerpts = quote.excerpts.flatMap(\.withLeadApart).map { excerpt in
      (excerpt, excerpt.chosen.filter { !Injection.isLikely(excerpt.text(of: $0)) })
    }
    .filter { !$0.kept.isEmpty }
    guard !excerpts.isEmpty else { return nil }
    sources = excerpts.map { excerpt, kept in
      let context = [excerpt.heading ?? ""] + excerpt.openings.map { excerpt.page.text[bytes: $0] }
      return SupportCheck.Source(
        sentences: kept.map(excerpt.labelledText(of:)),
        context: context.filter { !Injection.isLikely($0) }.joined(separator: "\n"), antecedent: excerpt.antecedent)
    }
    text = zip(excerpts, sources).map { Self.text(of: $1, breaks: $0.kept.map($0.excerpt.startsLine)) }
      .joined(separator: "\n\n")
  }

  /// Cites the sentences that a verdict points to.
  func citations(of sentences: Range<Int>, in source: Int) -> [Citation] {
    let (excerpt, kept) = excerpts[source]
    return Quote(excerpts: [excerpt.choosing(kept[sentences.lowerBound]..<kept[sentences.upperBound - 1] + 1)])
      .citations
  }

  private static func text(of source: SupportCheck.Source, breaks: [Bool]) -> String {
    let lines = source.sentences.enumerated().map { ($0 == 0 || breaks[$0] ? "\n" : " ") + $1 }
    return (source.context.trimmingCharacters(in: .newlines) + lines.joined())
      .trimmingCharacters(in: .whitespacesAndNewlines)
  }
}

extension Excerpt {
  fileprivate func startsLine(_ sentence: Int) -> Bool { sentences[sentence].breaks > 0 }
}
