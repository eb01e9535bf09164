import FolioCore
import FolioInference
import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

/// Makes questions from a document's key sentences. The answer on a card is always cut from the page.
struct CardMaker: Sendable {
  private static let instructions: String =
    "Write one quiz question on the most important fact in the text, in its language. The question must make sense "
    + "to someone who cannot see the text."
  private static let examples: [ChatMessage] = [
    ChatMessage(.user, "The old mill at Harby stands by the river. It was rebuilt in 1820, after a fire."),
    ChatMessage(.assistant, #"{"answer":"after a fire","question":"Why was the mill at Harby rebuilt?"}"#),
  ]
  /// So many sentences are tried for each card that is wanted.
  private static let tries: Int = 3
  private static let contextWords: Int = 70

  let retriever: Retriever
  let snapshot: LibrarySnapshot
  let cache: SummaryCache
  /// Nil leaves a gap in the sentence instead.
  let writer: Writer?

  /// Offers cards from all over the pages, until `take` returns false.
  func makeCards(of document: ScopedDocument, section: String?, count: Int, take: (Flashcard) async throws -> Bool)
    async throws
  {
    let groups = try await snapshot.read { view in
      let span = try PageSpan(section: section, of: document, in: view)
      let parts = try Segmentation(span, of: document, in: view, partWords: 2 * Self.contextWords).parts
      let keySentences = try KeySentences(span.pages, of: document, in: view)
      let shares = min(count, parts.count)
      return try (0..<shares).map { share in
        let own = parts[share * parts.count / shares..<(share + 1) * parts.count / shares]
        let excerpts = try Segment(joining: Array(own.prefix(20))).excerpts(of: document, in: view)
        return keySentences.pick(Self.tries * ((count + shares - 1) / shares), from: excerpts, inOrder: false)
      }
    }
    var left = groups.map { $0.makeIterator() }
    var hasMore = true
    while hasMore {
      hasMore = false
      for share in left.indices {
        while let sentence = left[share].next() {
          try Task.checkCancellation()
          hasMore = true
          guard !Injection.isLikely(sentence.text), let card = try await card(on: sentence) else { continue }
          guard try await take(card) else { return }
          break
        }
      }
    }
  }

  private func card(on sentence: Excerpt) async throws -> Flashcard? {
    guard let writer else { return Self.gap(in: sentence) }
    let store = SummaryStore(snapshot: snapshot, cache: cache, model: writer.model.name)
    let (page, recipe) = (sentence.page.number, Self.instructions + "\(sentence.range)")
    if let kept: [Flashcard] = try await store.value(of: page...page, in: sentence.document, recipe: recipe) {
      return kept.first
    }
    let card = try await question(on: sentence, by: writer.model)
    try await store.save([card].compactMap(\.self), of: page...page, in: sentence.document, recipe: recipe)
    return card
  }

  private func question(on sentence: Excerpt, by model: any LanguageModel) async throws -> Flashcard? {
    var excerpt = sentence
    while excerpt.words < Self.contextWords / 2, excerpt.chosen.lowerBound > 0,
      !Injection.isLikely(excerpt.text(of: excerpt.chosen.lowerBound - 1))
    {
      excerpt.chosen = excerpt.chosen.lowerBound - 1..<excerpt.chosen.upperBound
    }
    let text = excerpt.text
    let reply = try await model.fill(
      [.init("answer", .string), .init("question", .string)], told: Self.instructions, examples: Self.examples,
      about: text)
    guard let question = reply["question"].string?.withoutControls, let meant = reply["answer"].string else {
      return nil
    }
    // A question of the model's own words could bring in what it knows of the book.
    let (asked, known) = (question.contentTerms, text.contentTerms)
    let names = Names.terms(in: question)
    let strays = asked.subtracting(known).count
    guard asked.count >= 2, names.isSubset(of: known), strays * (excerpt.document.isPartlyRead ? 4 : 2) <= asked.count
    else { return nil }
    // The extractor must come to the model's answer by itself.
    let range =
      excerpt.document.isEnglish
      ? try await retriever.answer(in: text, to: question)?.range : text.byteRanges(of: meant).first
    guard let answer = range.map({ text[bytes: $0].filter { $0 != "\u{FFFD}" } }),
      case let news = answer.contentTerms.subtracting(asked),
      !news.isEmpty, news.intersection(meant.contentTerms).count * 2 >= news.count,
      meant.contentTerms.subtracting(asked).intersection(news).count * 3 >= meant.contentTerms.subtracting(asked).count
    else { return nil }
    return Flashcard(question: question, answer: String(answer.drop(while: \.isWhitespace)), citation: excerpt.citation)
  }

  /// The sentence without its figure, or else its name.
  private static func gap(in sentence: Excerpt) -> Flashcard? {
    let text = sentence.text
    let figure = Figure.all(in: text).first { text[bytes: $0.range].first?.isNumber == true && $0.range.lowerBound > 0 }
    guard sentence.words >= 6, let range = figure?.range ?? Names.ranges(in: text).last,
      text.byteRanges(of: text[bytes: range]).count == 1, text[bytes: 0..<range.lowerBound].contains(where: \.isLetter)
    else { return nil }
    return Flashcard(
      question: text[bytes: 0..<range.lowerBound] + "____" + text[bytes: range.upperBound..<text.utf8.count],
      answer: text[bytes: range], citation: sentence.citation)
  }
}
