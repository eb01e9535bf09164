import FolioCore
import FolioInference
import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

/// Answers one question within a scope: by a quote, and then, if there is a writer, in a model's checked words.
package struct Answerer: Sendable {
  package typealias Emit = @Sendable (AnswerEvent) -> Void

  private static let synthesis: String =
    "Answer the question in two or three sentences, using only these passages. Keep their words, names and numbers."

  let retriever: Retriever
  let snapshot: LibrarySnapshot
  let summaries: SummaryCache
  /// Called only once there is something to write, since it may download and load a model. Nil quotes only.
  let makeWriter: (@Sendable () async throws -> Writer)?

  package init(
    retriever: Retriever, snapshot: LibrarySnapshot, summaries: SummaryCache,
    makeWriter: (@Sendable () async throws -> Writer)? = nil
  ) {
    self.summaries = summaries
    self.retriever = retriever
    self.snapshot = snapshot
    self.makeWriter = makeWriter
  }

  package func answer(_ text: String, after previous: Answer? = nil, emit: Emit = { _ in }) async throws -> Answer {
    let asked = ContinuousClock.now
    defer { Trace.note("answering", since: asked) }
    guard let previous, case let question = FollowUp.resolve(text, after: previous), question != text,
      try await snapshot.isStillRead(previous.pagesDrawnOn)
    else { return try await answer(standingAlone: text, emit: emit) }
    Trace.note("understood as: \(question)")
    var answer = try await answer(standingAlone: question, emit: emit)
    // The question may now hold a name from the earlier answer's pages.
    answer.furthestPages.merge(previous.pagesDrawnOn, uniquingKeysWith: max)
    return answer
  }

  private func answer(standingAlone question: String, emit: Emit) async throws -> Answer {
    let intent = Intent(question)
    switch try await snapshot.read({ try Target(intent, in: $0) }) {
    case .nowhere(let reason): return .refusal(to: question, reason)
    case .within(let scope, let section):
      let narrowed = Answerer(
        retriever: retriever, snapshot: try await snapshot.narrowed(to: scope), summaries: summaries,
        makeWriter: makeWriter)
      return try await ifStillInScope(narrowed.answer(question, intent, section: section, emit: emit))
    }
  }

  package func summarize(_ id: String, section: String?, as question: String, emit: Emit = { _ in }) async throws
    -> Answer
  {
    try await ifStillInScope(summary(of: id, section: section, as: question, emit: emit))
  }

  private func summary(of id: String, section: String?, as question: String, emit: Emit) async throws -> Answer {
    let writer = snapshot.document(id)?.pages.isEmpty == false ? try await makeWriter?() : nil
    return try await Summarizer(snapshot: snapshot, cache: summaries, writer: writer).summarize(
      id, section: section, as: question, emit: emit)
      ?? .refusal(to: question, "There is no text to summarize on those pages, or they are past your reading position.")
  }

  /// What the model itself knows, unchecked. Nil while a reading position is set: the model may know the book.
  package func generalAnswer(to question: String, emit: Emit) async throws -> Answer? {
    guard let makeWriter, !snapshot.documents.contains(where: \.isPartlyRead) else { return nil }
    let messages = [ChatMessage(.system, "Answer briefly. Say so if you do not know."), ChatMessage(.user, question)]
    var answer = Answer(to: question, "")
    (answer.kind, answer.source) = (.general, .model)
    let writer = try await makeWriter()
    for try await event in writer.model.generate(GenerationRequest(messages: messages, maxTokens: 2 * writer.maxTokens))
    {
      if case .finished(_, _, let cutOff) = event { answer.isCutOff = cutOff }
      guard case .text(let piece) = event else { continue }
      answer.text += piece
      emit(AnswerEvent(text: piece))
    }
    try Task.checkCancellation()
    return answer
  }

  /// Starter questions that the pages in scope answer.
  package func suggestions(for id: String, count: Int) async throws -> [String] {
    let candidates = try await snapshot.read { view in
      try view.document(id).map { try Suggestions.starters(for: $0, in: view) } ?? []
    }
    var kept: [String] = []
    for question in candidates where kept.count < count {
      if try await answer(question).status == .answered { kept.append(question) }
    }
    return kept
  }

  private func answer(_ question: String, _ intent: Intent, section: String?, emit: Emit) async throws -> Answer {
    let asked = ContinuousClock.now
    var searched = intent.remainder
    switch intent.aim {
    case .summary:
      return try await summary(of: snapshot.documents.first?.id ?? "", section: section, as: question, emit: emit)
    case .topic(let subject): searched = subject
    case .broad(let subject): searched = intent.angle?.search ?? subject
    case .fact: break
    }
    let retrieved = try await retriever.find(searched, in: snapshot, section: section, readingBest: intent.aim == .fact)
    guard let (quoted, quote) = try await quote(for: question, intent, from: retrieved, section: section) else {
      return Self.refusal(to: question, from: retrieved)
    }
    var answer = quoted
    answer.isKeywordOnly = retrieved.isKeywordOnly
    answer.followUps = try await followUps(to: question, from: quote)
    answer.furthestPages = Dictionary(quote.excerpts.map { ($0.document.id, $0.page.number) }, uniquingKeysWith: max)
    emit(AnswerEvent(quote: answer))
    // A procedure stays in the document's words: a reworded one could lose a step or a warning.
    guard let makeWriter, !quote.isProcedure else { return answer }
    let writer = try await makeWriter()
    let brief =
      answer.kind == .fact
      ? Brief(question: question, form: retrieved.query.form, key: quote.key)
      : Brief("Question: " + question, instructions: Self.synthesis)
    var hasBegun = false
    let draft = try await Trace.timed("writing") {
      try await writer.write(brief, from: quote) {
        if !hasBegun { Trace.note("first written words", since: asked) }
        hasBegun = true
        emit(AnswerEvent(text: $0))
      }
    }
    answer.notice = draft.notice
    guard !draft.sentences.isEmpty else { return answer }
    (answer.text, answer.citations, answer.source, answer.isCutOff) = (
      draft.text, draft.citations, .model, draft.isCutOff
    )
    return answer
  }

  private func quote(for question: String, _ intent: Intent, from retrieved: RetrievalResult, section: String?)
    async throws
    -> (Answer, Quote)?
  {
    let evidence = Evidence(retrieved, isPageNamed: snapshot.namesPages)
    var (hit, confidence) = (evidence.isEnough ? retrieved.hits.first : nil, evidence.confidence)
    Trace.note("chance that the best passage answers: \(evidence.chance.rounded(places: 3))")
    if case .broad = intent.aim {
      let gatherer = Gatherer(retriever: retriever, snapshot: snapshot, angle: intent.angle)
      let quote = Quote(excerpts: try await gatherer.gather(retrieved, section: section))
      if quote.excerpts.count > 1 {
        var answer = Answer(to: question, quote.text)
        (answer.citations, answer.kind, answer.confidence) = (
          quote.citations, .interpretation, confidence == .low ? .low : .medium
        )
        return (answer, quote)
      }
    }
    if case .topic(let subject) = intent.aim {
      // Where the very words stand, the documents do say something about them.
      let phrase = LoosePhrase(subject)
      var naming = retrieved.hits.first { !phrase.ranges(in: $0.passage.indexText).isEmpty }
      if naming == nil, section == nil { naming = try await retriever.firstMentions(of: subject, in: snapshot).first }
      if let naming { (hit, confidence) = (naming, .medium) }
    }
    guard let hit else { return nil }
    let quoter = Quoter(retrieved: retrieved, retriever: retriever, snapshot: snapshot)
    let quote = try await Trace.timed("quoting") { try await quoter.quote(from: hit, form: QuestionForm(question)) }
    if let key = quote.key { Trace.note("the extractor's answer: \(key)") }
    var answer = Answer(to: question, quote.text)
    (answer.citations, answer.confidence, answer.key) = (quote.citations, confidence, quote.key)
    return (answer, quote)
  }

  private func followUps(to question: String, from quote: Quote) async throws -> [String] {
    guard let first = quote.excerpts.first else { return [] }
    let outline = try await snapshot.read { try $0.outline(of: first.document.id) }
    return Suggestions.followUps(to: question, from: first, outline: outline)
  }

  /// The words depend on whether a position is set, never on what lies past it.
  private static func refusal(to question: String, from retrieved: RetrievalResult) -> Answer {
    var seen: Set<Place> = []
    let nearest = retrieved.hits.map { Place($0.passage.page, of: $0.passage.document) }.filter {
      seen.insert($0).inserted
    }
    let place =
      retrieved.documents.contains(where: \.isPartlyRead)
      ? "the pages you have read" : retrieved.documents.count == 1 ? "this document" : "these documents"
    var answer = Answer.refusal(
      to: question, "I found no answer to that in \(place).", nearest: Array(nearest.prefix(AnswerTuning.nearestPages)))
    answer.isKeywordOnly = retrieved.isKeywordOnly
    return answer
  }

  private func ifStillInScope(_ answer: Answer) async throws -> Answer {
    try await snapshot.isStillRead(answer.pagesDrawnOn)
      ? answer : .refusal(to: answer.question, "The documents changed while I was answering. Ask again.")
  }
}
