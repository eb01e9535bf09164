import FolioRetrieval
import FolioStore
import FolioText
import Foundation

/// Picks the sentences that best stand for some pages: those whose words the pages use most, and the rest of the
/// range least. A chosen sentence's words then count for less, so that the next one says something else.
struct KeySentences {
  private struct Candidate {
    let page: Int
    let index: Int
    let terms: Set<String>
    let fitness: Double
  }

  /// On what share of the whole range's pages each term occurs.
  let spread: [String: Double]

  init(_ pages: Range<Int>, of document: ScopedDocument, in view: ScopedView) throws {
    var counts: [String: Int] = [:]
    try view.forEachPage(of: document.id, in: pages) { page in
      for term in Set(Self.terms(of: page.text)) { counts[term, default: 0] += 1 }
    }
    spread = counts.mapValues { Double($0) / Double(pages.count + 3) }
  }

  private static func terms(of text: String) -> [String] {
    Analyzer.terms(of: Word.split(text).filter { !StopWords.contains($0.text) && !$0.isNumber })
  }

  /// In page order, or else the best first.
  func pick(_ count: Int, from pages: [Excerpt], inOrder: Bool = true) -> [Excerpt] {
    var weights: [String: Double] = [:]
    var candidates: [Candidate] = []
    for (number, page) in pages.enumerated() {
      let isListing = Listing.isListing(page.text, under: nil)
      for index in page.chosen {
        let text = page.text(of: index)
        let terms = Set(Self.terms(of: text))
        for term in terms { weights[term, default: 0] += 1 }
        let fitness = Self.fitness(of: page.sentences[index], text: text) * (isListing ? 0.1 : 1)
        candidates.append(Candidate(page: number, index: index, terms: terms, fitness: fitness))
      }
    }
    for (term, count) in weights { weights[term] = log(0.5 + count) * -log(spread[term] ?? 0.5) }
    var chosen: [Candidate] = []
    while chosen.count < count {
      let scores = candidates.map { candidate in
        candidate.fitness * candidate.terms.sorted().reduce(0) { $0 + weights[$1, default: 0] }
          / pow(Double(candidate.terms.count + 4), 0.8)
      }
      guard let best = scores.indices.max(by: { scores[$0] < scores[$1] }) else { break }
      for term in candidates[best].terms { weights[term]? *= 0.3 }
      chosen.append(candidates.remove(at: best))
    }
    if inOrder { chosen.sort { ($0.page, $0.index) < ($1.page, $1.index) } }
    return chosen.map {
      pages[$0.page].choosing($0.index..<$0.index + 1)
    }
  }

  /// How well a sentence reads by itself. Speech, scraps and sentences that lean on the one before do not.
  private static func fitness(of sentence: Sentence, text: String) -> Double {
    let opening = Word.split(String(text.prefix(12))).first?.text ?? ""
    let flaws = [
      sentence.isTableRow, sentence.words < 8, sentence.words > 50, text.contains { "“”\"".contains($0) },
      ["he", "she", "it", "they", "this", "that", "but", "and", "these", "his", "her", "i", "you"].contains(opening),
      text.first?.isLowercase == true, text.last.map { !".。।".contains($0) } ?? true, Injection.isLikely(text),
    ]
    return pow(0.55, Double(flaws.count { $0 })) * (sentence.breaks == 2 ? 1.15 : 1)
  }
}
