import FolioKit
import Foundation
import TestSupport
import Testing

/// Three homes change things at random, with wrong clocks, while their files arrive late, cut short and out of order.
@Suite struct ConvergenceTests {
  /// What the people did, kept apart from the engine.
  private struct Deeds {
    /// Words of notes that no one has overwritten or deleted with them in sight.
    var words: Set<String> = []
    var struckWords: Set<String> = []
    var answers: Set<String> = []
    var deletedAnswers: Set<String> = []

    mutating func strike(_ note: String) { struckWords.formUnion(note.split(separator: "\n").map(String.init)) }
  }

  @Test(arguments: 1...4 as ClosedRange<UInt64>)
  func threeHomesConvergeWithNothingLost(seed: UInt64) async throws {
    var random = SeededGenerator(seed: seed)
    let texts = [Home.book, Home.leaflet]
    let (first, second) = try await twoHomes(texts: texts)
    let homes = [first, second, try await Home(code: first.code(), texts: texts)]
    var written: [[Data]] = try homes.map { [try Data(contentsOf: $0.ownFile())] }
    var deeds = Deeds()

    for step in 0..<150 {
      let index = Int.random(in: 0..<3, using: &random)
      guard Bool.random(using: &random) else {
        try await change(homes[index], word: "word\(step)", deeds: &deeds, using: &random)
        continue
      }
      _ = try await homes[index].library.sync(at: Date(timeIntervalSince1970: .random(in: 0...4e9, using: &random)))
      written[index].append(try Data(contentsOf: homes[index].ownFile()))
      let version = try #require(written[index].suffix(3).randomElement(using: &random))
      let length = Int.random(in: 0..<4, using: &random) == 0 ? version.count / 2 : version.count
      try homes[index].deliver(version.prefix(length), to: homes[(index + .random(in: 1...2, using: &random)) % 3])
    }
    let pairs = homes.indices.flatMap { from in homes.indices.filter { $0 != from }.map { (from, $0) } }
    for (from, to) in pairs.shuffled(using: &random) { try await homes[from].send(to: homes[to]) }

    let expected = try await state(of: first)
    #expect(!deeds.struckWords.isEmpty)
    #expect(!deeds.deletedAnswers.isEmpty)
    for home in homes {
      #expect(try await state(of: home) == expected)
      let words = try await home.notes().values.flatMap { $0.split(separator: "\n").map(String.init) }
      #expect(Set(words) == deeds.words.subtracting(deeds.struckWords))
      let answers = try await home.library.history(in: Scope(includesUnread: true)).map(\.id)
      #expect(Set(answers) == deeds.answers.subtracting(deeds.deletedAnswers))
    }
  }

  private func change(_ home: Home, word: String, deeds: inout Deeds, using random: inout SeededGenerator) async throws
  {
    let library = home.library
    let document = try #require(await library.documents().randomElement(using: &random))
    let note = try await library.highlights().sorted { $0.note < $1.note }.randomElement(using: &random)
    let entry = try await library.history().sorted { $0.question < $1.question }.randomElement(using: &random)
    switch (Int.random(in: 0..<11, using: &random), note, entry) {
    case (0, _, _): try await library.edit(document, title: word)
    case (1, _, _): try await library.edit(document, tags: ["shelf": Bool.random(using: &random) ? word : nil])
    case (2, _, _):
      try await library.setPosition([nil, .page("1"), .page("2")][.random(in: 0..<3, using: &random)], in: document)
    case (3...4, let note?, _):
      deeds.strike(note.note)
      deeds.words.insert(try await library.setNote(word, ofHighlight: note.id).note)
    case (5, let note?, _):
      deeds.strike(note.note)
      try await library.removeHighlight(note.id)
    case (6, _, let entry?): try await library.rate(answer: entry.id, helpful: Bool.random(using: &random))
    case (7, _, let entry?):
      deeds.deletedAnswers.insert(entry.id)
      try await library.deleteHistory([entry])
    case (6...9, _, _): deeds.answers.insert(try await home.ask("What is on the quay, \(word)?").id)
    default: deeds.words.insert(try await library.highlight("quay", onPage: 1, of: document, note: word).note)
    }
  }

  private func state(of home: Home) async throws -> [String] {
    let documents = try await home.library.documents().map { document in
      let title = document.title.hasPrefix("word") ? document.title : "its own"
      return "\(document.id) \(title) \(document.tags) \(document.position ?? -1)"
    }
    let history = try await home.library.history(in: Scope(includesUnread: true)).map {
      "\($0.id) \($0.question) \(String(describing: $0.wasHelpful))"
    }
    return try await (documents + history + home.notes().map { "\($0) \($1)" }).sorted()
  }
}
