import FolioValues
import Foundation

/// An answer as the history and sync folders hold it. The names and types here are the format: they never change, and
/// whatever is added is optional. `Answer` is free to change.
struct StoredAnswer: Codable {
  private struct StoredPlace: Codable {
    let document: String
    let documentID: String
    let page: Int
    let label: String
    let isApproximate: Bool

    init(_ place: Place) {
      (document, documentID) = (place.document, place.documentID)
      (page, label, isApproximate) = (place.page, place.label, place.isApproximate)
    }

    var place: Place {
      Place(document: document, documentID: documentID, page: page, label: label, isApproximate: isApproximate)
    }
  }

  private struct StoredCitation: Codable {
    let place: StoredPlace
    let quote: String
    let range: Range<Int>
  }

  private struct StoredClaim: Codable {
    let text: String
    let citations: [Int]
  }

  private let id: String
  private let question: String
  private let status: String
  private let text: String
  private let citations: [StoredCitation]
  private let nearest: [StoredPlace]
  private let confidence: String
  private let followUps: [String]
  private let source: String
  private let kind: String
  private let isKeywordOnly: Bool
  private let isCutOff: Bool
  private let key: String?
  private let short: String?
  private let working: String?
  private let claims: [StoredClaim]?
  /// The entry's sources say the same and follow a rebuild, but another device's older Folio requires this.
  private let furthestPages: [String: Int]

  private init(_ answer: Answer) {
    (id, question, text, key) = (answer.id, answer.question, answer.text, answer.key)
    (status, confidence) = (answer.status.rawValue, answer.confidence.rawValue)
    (source, kind) = (answer.source.rawValue, answer.kind.rawValue)
    citations = answer.citations.map { StoredCitation(place: StoredPlace($0.place), quote: $0.quote, range: $0.range) }
    (nearest, followUps, furthestPages) = (answer.nearest.map(StoredPlace.init), answer.followUps, answer.furthestPages)
    (isKeywordOnly, isCutOff) = (answer.isKeywordOnly, answer.isCutOff)
    (short, working) = (answer.short, answer.working)
    claims = answer.claims.isEmpty ? nil : answer.claims.map { StoredClaim(text: $0.text, citations: $0.citations) }
  }

  static func json(of answer: Answer) throws -> String {
    String(decoding: try JSONEncoder().encode(StoredAnswer(answer)), as: UTF8.self)
  }

  /// An entry that cannot be read says so, and costs the others nothing.
  static func answer(of record: HistoryRecord) -> Answer {
    let stored = try? JSONDecoder().decode(StoredAnswer.self, from: Data(record.answer.utf8))
    var answer = stored?.answer ?? .refusal(to: record.question, "This release of Folio cannot read the answer.")
    (answer.id, answer.furthestPages) = (record.id, record.sources)
    return answer
  }

  private var answer: Answer {
    var answer = Answer(to: question, text)
    (answer.status, answer.confidence) = (Answer.Status(rawValue: status), Answer.Confidence(rawValue: confidence))
    (answer.source, answer.kind) = (Answer.Source(rawValue: source), Answer.Kind(rawValue: kind))
    answer.citations = citations.map { Citation(place: $0.place.place, quote: $0.quote, range: $0.range) }
    (answer.nearest, answer.followUps, answer.key) = (nearest.map(\.place), followUps, key)
    (answer.isKeywordOnly, answer.isCutOff) = (isKeywordOnly, isCutOff)
    (answer.short, answer.working) = (short, working)
    answer.claims = (claims ?? []).map {
      .init(text: $0.text, citations: $0.citations.filter(citations.indices.contains))
    }
    return answer
  }
}
