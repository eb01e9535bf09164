import FolioValues

/// A sentence with the words of the pages that show it: the document's own, or one that a model wrote from them.
struct Statement: Sendable, Hashable, Codable {
  let text: String
  let citations: [Citation]
  var isQuote: Bool = false
  var opensParagraph: Bool = false

  /// Each sentence, less any that reads like an order to a model.
  static func all(in excerpts: [Excerpt]) -> [Statement] {
    excerpts.flatMap { excerpt in
      excerpt.chosen.filter { !Injection.isLikely(excerpt.text(of: $0)) }.map { index in
        Statement(
          text: excerpt.labelledText(of: index), citations: [excerpt.choosing(index..<index + 1).citation],
          isQuote: true,
          opensParagraph: excerpt.sentences[index].breaks > 0)
      }
    }
  }
}

extension Statement {
  /// Whether it draws on a page of the last sentence before it that names its own subject.
  func isOnSubject(of earlier: [Statement]) -> Bool {
    let pages = earlier.last { !Writer.leansOnPronoun($0.text) }?.citations.map(\.place) ?? []
    return citations.contains { pages.contains($0.place) }
  }

  /// For a place among a model's sentences.
  var markedIfQuote: Statement {
    guard isQuote else { return self }
    let inner = text.replacing("“", with: "‘").replacing("”", with: "’").replacing("\"", with: "'")
    return Statement(text: "“\(inner)”", citations: citations, isQuote: true)
  }

  init(quoting excerpt: Excerpt) { self.init(text: excerpt.text, citations: [excerpt.citation], isQuote: true) }
}

extension [Statement] {
  /// As it stands in a prompt.
  var text: String { enumerated().map { ($0 == 0 ? "" : $1.opensParagraph ? "\n" : " ") + $1.text }.joined() }

  /// By the first words that each cites. A passage starts a paragraph of its own.
  var inPageOrder: [Statement] {
    func place(_ index: Int) -> (Int, Int, Int) {
      let first = self[index].citations[0]
      return (first.place.page, self[index].isQuote ? first.range.lowerBound : -1, index)
    }
    var ordered = indices.sorted { place($0) < place($1) }.map { self[$0] }
    for index in ordered.indices.dropFirst() where ordered[index].isQuote != ordered[index - 1].isQuote {
      ordered[index].opensParagraph = true
    }
    return ordered
  }
}

extension Answer {
  /// Adds a sentence after a separator, and returns the events that tell of it.
  mutating func add(_ statement: Statement, after separator: String) -> [AnswerEvent] {
    let indices = statement.citations.map { citation in
      if let known = citations.firstIndex(of: citation) { return known }
      citations.append(citation)
      return citations.count - 1
    }
    text += separator + statement.text
    claims.append(Claim(text: statement.text, citations: indices))
    if !statement.isQuote { source = .model }
    return [AnswerEvent(text: separator + statement.text), AnswerEvent(citations: statement.citations)]
  }
}
