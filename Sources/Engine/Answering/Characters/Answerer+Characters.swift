import FolioInference
import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

extension Answerer {
  /// So many of the most often named are described from a search. The others get the sentence that brings them in.
  private static let mainCharacters: Int = 10

  /// Those who have appeared in the pages in scope, the most often named first.
  package func characters(
    of id: String, encoders: () async throws -> (any NameTagger, any EntailmentModel), onProgress: (Double) -> Void
  ) async throws
    -> [Person]
  {
    guard let document = snapshot.document(id), !document.pages.isEmpty else { return [] }
    guard document.isEnglish else {
      throw FolioError(
        .unsupported, "Characters are listed only for English documents.", next: "Ask who someone is instead.")
    }
    onProgress(0)
    let (tagger, entailment) = try await encoders()
    let cast = Cast(document: document, snapshot: snapshot, tagger: tagger, entailment: entailment)
    let bearers = try await cast.people()
    let writer = bearers.isEmpty ? nil : try await makeWriter?()
    let summarizer = writer.map {
      Summarizer(
        document: document, writer: $0, store: SummaryStore(snapshot: snapshot, cache: summaries, model: $0.model.name))
    }
    let summarized = try await summarizer?.allStored() ?? []
    var people: [Person] = []
    for (rank, bearer) in bearers.enumerated() {
      let spots = bearer.flatMap(\.earliest).sorted { ($0.page, $0.sentence) < ($1.page, $1.sentence) }
      let lastPage = bearer.map(\.lastPage).max() ?? 0
      guard let first = try await cast.excerpts(at: Array(spots.prefix(1))).first,
        let last = try await snapshot.read({ try $0.page(lastPage, of: id) })
      else { continue }
      var known = [Statement(quoting: first)]
      if rank < Self.mainCharacters {
        known = try await describe(bearer, introducedBy: first, by: summarizer, knowing: summarized).nonEmpty ?? known
        onProgress(Double(rank + 1) / Double(min(Self.mainCharacters, bearers.count)))
      }
      people.append(
        Person(
          name: bearer[0].spelling, otherNames: bearer.dropFirst().map(\.spelling),
          description: known.map(\.text).joined(separator: known[0].isQuote ? " … " : " "),
          source: known[0].isQuote ? .quote : .model, citations: known.flatMap(\.citations).uniqued(),
          firstPlace: Place(first.page, of: document), latestPlace: Place(last, of: document)))
    }
    try await requireStillRead(document.pages.last, of: id)
    return people
  }

  /// "who is dr mortimer" asks about a person if the pages give those words capitals.
  func spellingName(in question: String) async throws -> String {
    let words = Word.split(question)
    guard (3...5).contains(words.count), words[0].text == "who", ["is", "was"].contains(words[1].text),
      case let typed = question[bytes: words[2].range.lowerBound..<words[words.count - 1].range.upperBound],
      typed.first?.isLowercase == true, !StopWords.contains(words[2].text)
    else { return question }
    let spellings = try await retriever.firstMentions(of: typed, in: snapshot).flatMap { hit in
      LoosePhrase(typed).ranges(in: hit.passage.text).map { hit.passage.text[bytes: $0] }
    }
    let isName = spellings.allSatisfy { $0.split(separator: " ").allSatisfy { $0.first?.isUppercase == true } }
    return isName && spellings.count > 1 ? "Who \(words[1].text) \(spellings[0])?" : question
  }

  private func describe(
    _ bearer: Cast.Bearer, introducedBy first: Excerpt, by summarizer: Summarizer?, knowing summarized: [Statement]
  ) async throws -> [Statement] {
    let (name, document) = (bearer[0].spelling, first.document)
    let retrieved = try await retriever.find("Who is \(name)?", in: snapshot)
    let found = try await Gatherer(retriever: retriever, snapshot: snapshot).gather(retrieved, section: nil).compactMap
    {
      excerpt in
      excerpt.chosen.first { index in
        excerpt.text(of: index).last?.isPunctuation == true
          && bearer.contains { excerpt.text(of: index).contains($0.spelling) }
      }.map { excerpt.choosing($0..<$0 + 1) }
    }
    let quotes = found.prefix(2).map(Statement.init(quoting:))
    guard let summarizer else { return quotes }
    let (writer, store) = (summarizer.writer, summarizer.store)
    let passages = ([first] + found).map {
      $0.choosing($0.chosen.lowerBound..<min($0.chosen.upperBound + 1, $0.sentences.count))
    }
    let told = summarized.filter { statement in
      !statement.isQuote && bearer.contains { statement.text.contains($0.spelling) }
    }
    let grounds = (Statement.all(in: passages) + told.prefix(3) + told.suffix(2)).uniqued().inPageOrder
    let pages = grounds.flatMap(\.citations).map(\.place.page)
    guard let low = pages.min(), let high = pages.max() else { return [] }
    let assignment = Writer.Assignment(
      request: "Say who \(name) is, in two short sentences. \(Writer.laterOutranks)", mostSentences: 2,
      question: "Who is \(name)?", names: bearer.map(\.spelling))
    let recipe = assignment.request + grounds.text
    if let kept: [Statement] = try await store.value(of: low...high, in: document, recipe: recipe) {
      return kept.nonEmpty ?? quotes
    }
    let written = try await writer.condense(grounds, isEnglish: true, for: assignment)
    if written.notice == nil { try await store.save(written.statements, of: low...high, in: document, recipe: recipe) }
    return written.statements.nonEmpty ?? quotes
  }
}
