import FolioKit
import FolioText

/// A sentence of an answer, and the citation that it opens.
public struct Claim: Sendable, Hashable {
  /// Its words, with the space after them.
  public let text: String
  /// An index into the answer's citations.
  public let evidence: Int?

  /// Each sentence was checked against the citations, and opens its own, or else the one whose words it shares. A word counts for less
  /// the more of them have it.
  static func blocks(of answer: Answer) -> [MarkdownBlock] {
    let quotes = answer.citations.map { Set(Analyzer.terms(of: $0.quote)) }
    func evidence(for sentence: String) -> Int? {
      if let own = answer.claims.first(where: { sentence.contains($0.text) }) { return own.citations.first }
      var scores = quotes.map { _ in 0.0 }
      for term in Set(Analyzer.terms(of: sentence)).sorted() {
        let holders = quotes.indices.filter { quotes[$0].contains(term) }
        for index in holders { scores[index] += 1 / Double(holders.count) }
      }
      return scores.max().flatMap { $0 > 0 ? scores.firstIndex(of: $0) : nil }
    }
    let blocks =
      answer.source == .model
      ? MarkdownBlock.all(in: answer.text)
      : answer.text.split(separator: "\n\n").enumerated().map {
        MarkdownBlock(id: $0, kind: .paragraph, text: String($1), isLiteral: true)
      }
    return blocks.map { block in
      var block = block
      let starts = [0] + Sentence.split(block.text).dropFirst().map(\.range.lowerBound)
      block.claims = zip(starts, starts.dropFirst() + [block.text.utf8.count]).map { start, end in
        Claim(text: block.text[bytes: start..<end], evidence: evidence(for: block.text[bytes: start..<end]))
      }
      return block
    }
  }
}
