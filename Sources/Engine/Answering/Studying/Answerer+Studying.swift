import FolioStore
import FolioValues

extension Answerer {
  /// Starter questions that the pages in scope answer. A model writes them, if one is at hand.
  package func suggestions(for id: String, count: Int) async throws -> [String] {
    guard let document = snapshot.document(id), count > 0 else { return [] }
    let quoting = Answerer(retriever: retriever, snapshot: snapshot, summaries: summaries)
    var kept: [String] = []
    func keep(_ question: String, page: Int?) async throws -> Bool {
      let answer = try await quoting.answer(question)
      let isRight =
        page.map { page in answer.citations.contains { $0.place.page == page } } ?? (answer.confidence != .low)
      if isRight, !kept.contains(question) { kept.append(question) }
      return kept.count < count
    }
    if hasModel, let writer = try await makeWriter?() {
      try await CardMaker(retriever: retriever, snapshot: snapshot, cache: summaries, writer: writer)
        .makeCards(of: document, section: nil, count: count) {
          try await keep($0.question, page: $0.citation.place.page)
        }
    }
    guard kept.count < count else { return kept }
    for question in try await Suggestions(retriever: retriever, snapshot: snapshot).starters(for: document) {
      guard try await keep(question, page: nil) else { break }
    }
    return kept
  }

  package func flashcards(of id: String, section: String?, count: Int, onProgress: (Double) -> Void) async throws
    -> [Flashcard]
  {
    guard let document = snapshot.document(id), !document.pages.isEmpty, count > 0 else { return [] }
    var cards: [Flashcard] = []
    let maker = CardMaker(retriever: retriever, snapshot: snapshot, cache: summaries, writer: try await makeWriter?())
    onProgress(0)
    try await maker.makeCards(of: document, section: section, count: count) { card in
      let isRepeated = cards.contains {
        $0.question == card.question
          || $0.citation.place == card.citation.place
            && (card.answer.contains($0.answer) || $0.answer.contains(card.answer))
      }
      if !isRepeated { cards.append(card) }
      onProgress(Double(cards.count) / Double(count))
      return cards.count < count
    }
    try await requireStillRead(cards.map(\.citation.place.page).max(), of: id)
    return cards.sorted {
      ($0.citation.place.page, $0.citation.range.lowerBound) < ($1.citation.place.page, $1.citation.range.lowerBound)
    }
  }

  func requireStillRead(_ page: Int?, of id: String) async throws {
    guard let page, try await !snapshot.isStillRead([id: page]) else { return }
    throw FolioError(.notFound, "The document or its reading position changed meanwhile.", next: "Try again.")
  }
}
