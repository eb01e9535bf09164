import FolioInference
import FolioStore
import FolioValues
import Foundation

/// A passage that a search found.
package struct Hit: Sendable {
  package let passage: Passage
  package let match: SearchResult.Match
  /// The first ranking's score, from 0 to about 1.
  let fused: Double
  /// The share of the question's terms, by IDF, that the passage holds.
  package let coverage: Double
  package internal(set) var cosine: Double = 0
  /// The cross-encoder's logit; nil where it was not asked, as it knows only English.
  package internal(set) var logit: Double?
  /// The extractor's best answer, with offsets in the page; nil where it was not asked.
  package internal(set) var span: AnswerSpan?
  /// True when it was found as the opening of its document, and not by its words.
  package internal(set) var isTitlePage: Bool = false
  /// What the hits are ordered by.
  package internal(set) var rank: Double = 0

  /// The logit, or a stand-in on the same scale.
  package var relevance: Double { logit ?? max(16 * coverage - 10, 30 * cosine - 19) }

  /// From 0 to 1, in the order of `rank`.
  var score: Double { 1 / (1 + exp(-(rank - 8) / 5)) }

  func isSame(as other: Hit) -> Bool {
    passage.document.id == other.passage.document.id && passage.page.number == other.passage.page.number
      && passage.chunk == other.passage.chunk
  }

  /// Whether the two are in one section, on the same page or neighbouring ones.
  func isBeside(_ other: Hit) -> Bool {
    passage.document.id == other.passage.document.id && passage.headingPath == other.passage.headingPath
      && abs(passage.page.number - other.passage.page.number) <= 1
  }
}

/// The hits for a question, best first.
package struct RetrievalResult: Sendable {
  package let query: Query
  package var hits: [Hit]
  /// How rare each of the question's terms is in the scope.
  package let weights: [String: Double]
  /// The documents in scope, found or not.
  package let documents: [ScopedDocument]
  /// True when a document in scope was searched without vectors.
  package let isKeywordOnly: Bool
  /// The share of the question's terms that are nowhere in the scope.
  package let unknownShare: Double
  /// True when one of those is a year.
  package let lacksYear: Bool

  /// Adds the hits of other searches for the same thing. Each ranks by how far it is behind the best of its own search,
  /// and the first hit stays first.
  package mutating func merge(_ others: [RetrievalResult]) {
    guard let first = hits.first else { return }
    var rest = Array(hits.dropFirst())
    for other in others {
      for var hit in other.hits where !hit.isSame(as: first) {
        hit.rank += first.rank - other.hits[0].rank
        if let index = rest.firstIndex(where: hit.isSame) {
          rest[index].rank = max(rest[index].rank, hit.rank)
        } else {
          rest.append(hit)
        }
      }
    }
    hits = [first] + rest.sorted { $0.rank > $1.rank }
  }
}
