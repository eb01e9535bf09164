import FolioStore
import FolioText
import FolioValues

/// Where the pages in scope use one name.
struct Mentions: Sendable {
  /// A sentence of a page.
  struct Spot: Sendable, Hashable {
    let page: Int
    let sentence: Int
  }

  private static let kept: Int = 4

  let name: PersonName
  /// As it is first spelled.
  let spelling: String
  private(set) var count: Int = 0
  private(set) var earliest: [Spot] = []
  private(set) var lastPage: Int = 0
  /// The first sentences that it shares with each other name.
  private(set) var shared: [PersonName: [Spot]] = [:]

  /// The commonest first.
  static func all(in document: ScopedDocument, view: ScopedView) throws -> [Mentions] {
    // By how many more times a word has a capital within a sentence than it has none.
    var capitals: [String: Int] = [:]
    try forEachSentence(of: document, in: view) { text, _ in
      let words = Word.split(text)
      for (before, word) in zip(words, words.dropFirst()) {
        let isCapital = text[bytes: word.range].first?.isUppercase == true
        let gap = text[bytes: before.range.upperBound..<word.range.lowerBound]
        if !isCapital || [" ", ", ", ". "].contains(gap) { capitals[word.text, default: 0] += isCapital ? 1 : -1 }
      }
    }
    var all: [PersonName: Mentions] = [:]
    try forEachSentence(of: document, in: view) { text, spot in
      let found = PersonName.all(in: text) { capitals[$0, default: 0] > 0 }.uniqued(by: \.name)
      for (name, range) in found {
        all[name, default: Mentions(name: name, spelling: text[bytes: range])].add(spot, with: found.map(\.name))
      }
    }
    return all.values.sorted { ($1.count, $0.spelling) < ($0.count, $1.spelling) }
  }

  private mutating func add(_ spot: Spot, with names: [PersonName]) {
    (count, lastPage) = (count + 1, spot.page)
    if earliest.count < Self.kept { earliest.append(spot) }
    for other in names where other != name && shared[other, default: []].count < Self.kept {
      shared[other, default: []].append(spot)
    }
  }

  private static func forEachSentence(of document: ScopedDocument, in view: ScopedView, _ body: (String, Spot) -> Void)
    throws
  {
    try view.forEachPage(of: document.id) { page in
      for (index, sentence) in Sentence.split(page.text).enumerated()
      where page.role(of: sentence.range) == .body && !sentence.isTableRow
        && page.block(at: sentence.range.lowerBound)?.kind != .heading
        && page.text[bytes: sentence.range].last?.isPunctuation == true
      {
        body(page.text[bytes: sentence.range], Spot(page: page.number, sentence: index))
      }
    }
  }
}
