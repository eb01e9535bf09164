import FolioCore
import FolioInference
import FolioStore
import FolioText
import FolioValues

/// Finds the people of a document, and which names are one person's, from the pages in scope alone.
struct Cast: Sendable {
  /// One person's names, the commonest first.
  typealias Bearer = [Mentions]

  private static let mostNames: Int = 200
  private static let mostPairs: Int = 400
  private static let leastSameness: Double = 0.9

  let document: ScopedDocument
  let snapshot: LibrarySnapshot
  let tagger: any NameTagger
  let entailment: any EntailmentModel

  /// The most often named first.
  func people() async throws -> [Bearer] {
    let all = try await snapshot.read { try Mentions.all(in: document, view: $0) }
    let common = all.prefix(Self.mostNames).filter { $0.count > 1 }
    // A full name may stand only once, where its bearer comes in.
    let fuller = all.filter { rare in
      rare.count == 1 && (rare.name.title != nil || common.contains { $0.name.isShort(for: rare.name) })
    }
    var people: [Mentions] = []
    for mentions in common + fuller.prefix(Self.mostNames) where try await isPerson(mentions) {
      people.append(mentions)
    }
    return try await joinedByTheText(Self.joinedBySpelling(people)).filter { $0.total > 1 }
      .sorted { ($1.total, $0[0].spelling) < ($0.total, $1[0].spelling) }
  }

  func excerpts(at spots: [Mentions.Spot]) async throws -> [Excerpt] {
    try await snapshot.read { view in
      try spots.compactMap { spot in
        try view.page(spot.page, of: document.id).map {
          Excerpt($0, of: document).choosing(spot.sentence..<spot.sentence + 1)
        }
      }
    }
  }

  private func isPerson(_ mentions: Mentions) async throws -> Bool {
    guard mentions.name.title == nil else { return true }
    try Task.checkCancellation()
    let sentences = try await excerpts(at: mentions.earliest).map(\.text)
    let chances = try await tagger.chancesOfPerson(named: mentions.spelling, in: sentences)
    return chances.reduce(0, +) * 2 > Double(chances.count)
  }

  /// A short name joins a fuller one only while no other person could bear it.
  static func joinedBySpelling(_ names: [Mentions]) -> [Bearer] {
    func fullness(_ mentions: Mentions) -> (Int, Int, Int) {
      (mentions.name.words.count, mentions.name.title.map { $0 == .rank ? 1 : 2 } ?? 0, mentions.count)
    }
    var bearers: [Bearer] = []
    for mentions in names.sorted(by: { fullness($0) > fullness($1) }) {
      let name = mentions.name
      var fitting = bearers.indices.filter { index in
        bearers[index].contains { name.isShort(for: $0.name) }
          && bearers[index].allSatisfy { name.mayShareBearer(with: $0.name) }
      }
      // "Mrs Reed" is not John Reed, and "Mr Reed" need not be Eliza Reed. Either is told only by a title.
      if name.title != nil, name.title != .rank {
        let hasNamesake = names.contains {
          $0.name.words.last == name.words.last && !$0.name.mayShareBearer(with: name)
        }
        fitting.removeAll { (name.isWomans || hasNamesake) && !bearers[$0].contains { $0.name.title == name.title } }
      } else if name.words.count == 1 {
        // A bare surname is by custom no titled woman's. Only after "Mrs" is a name sure to be one.
        fitting.removeAll { [isShared = fitting.count > 1] index in
          bearers[index].contains {
            $0.name.isWomans && $0.name.words.last == name.words.last && (isShared || $0.spelling.hasPrefix("Mrs"))
          }
        }
      }
      if fitting.count == 1 {
        bearers[fitting[0]].append(mentions)
      } else if fitting.allSatisfy({ bearers[$0].total < mentions.count }) {
        bearers.append([mentions])
      }
    }
    return bearers.map { $0.sorted { $0.count > $1.count } }
  }

  /// Two unlike names are joined where one sentence says that they are the same person's.
  private func joinedByTheText(_ given: [Bearer]) async throws -> [Bearer] {
    var (bearers, tried) = (given.sorted { $0.total > $1.total }, 0)
    for minor in bearers.indices.reversed() {
      for major in 0..<minor where !bearers[minor].isEmpty && tried < Self.mostPairs {
        for one in bearers[minor] {
          for other in bearers[major] where !bearers[minor].isEmpty && one.name.mayShareBearer(with: other.name) {
            guard let spots = one.shared[other.name] else { continue }
            tried += 1
            guard try await areOne(one.spelling, other.spelling, in: excerpts(at: spots).map(\.text)) else { continue }
            (bearers[major], bearers[minor]) = (bearers[major] + bearers[minor], [])
          }
        }
      }
    }
    return bearers.filter { !$0.isEmpty }
  }

  private func areOne(_ one: String, _ other: String, in sentences: [String]) async throws -> Bool {
    try Task.checkCancellation()
    let judged = try await entailment.judge("\(one) and \(other) are the same person.", by: sentences)
    let back = try await entailment.judge("\(other) and \(one) are the same person.", by: sentences)
    return zip(judged, back).contains { min($0.follows, $1.follows) >= Self.leastSameness }
  }
}

extension [Mentions] {
  var total: Int { reduce(0) { $0 + $1.count } }
}
