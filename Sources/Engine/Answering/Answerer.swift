import FolioCore
import FolioInference
import FolioRetrieval
import FolioStore
import FolioText
import FolioValues

/// Answers one question within a scope: by a quote, and then, if there is a writer, with a model's checked help.
package struct Answerer: Sendable {
  package typealias Emit = @Sendable (AnswerEvent) -> Void

  let retriever: Retriever
  private(set) var snapshot: LibrarySnapshot
  let summaries: SummaryCache
  /// False where `makeWriter` would have to download a model. That is worth it only once there is a quote.
  let hasModel: Bool
  /// Called only once there is something for a model to do. Nil quotes only.
  let makeWriter: (@Sendable () async throws -> Writer)?

  package init(
    retriever: Retriever, snapshot: LibrarySnapshot, summaries: SummaryCache, hasModel: Bool = true,
    makeWriter: (@Sendable () async throws -> Writer)? = nil
  ) {
    self.summaries = summaries
    self.retriever = retriever
    self.snapshot = snapshot
    self.hasModel = hasModel
    self.makeWriter = makeWriter
  }

  package func answer(_ text: String, after earlier: Answer? = nil, emit: Emit = { _ in }) async throws -> Answer {
    let asked = ContinuousClock.now
    defer { Trace.note("answering", since: asked) }
    let previous = try await snapshot.isStillRead(earlier?.pagesDrawnOn ?? [:]) ? earlier : nil
    var question = text
    if let previous { question = try await FollowUp(previous: previous, similarity: similarity).resolve(text) }
    if question != text { Trace.note("understood as: \(question)") }
    var plan = QueryPlan(try await spellingName(in: question))
    let narrowed: Answerer
    switch try await snapshot.read({ [plan] in try Target(plan, in: $0) }) {
    case .nowhere(let reason): return .refusal(to: question, reason)
    case .within(let scope, let section): (narrowed, plan.section) = (try await self.narrowed(to: scope), section)
    }
    var answer =
      plan.aim == .summary
      ? try await narrowed.summary(
        of: narrowed.snapshot.documents.first?.id ?? "", section: plan.section, as: question, emit: emit)
      : try await narrowed.answer(plan, typed: text, after: previous, emit: emit)
    if let previous, answer.question != text {
      // The question may now hold a name from the earlier answer's pages.
      answer.furthestPages.merge(previous.pagesDrawnOn, uniquingKeysWith: max)
    }
    return try await ifStillInScope(answer)
  }

  package func summarize(_ id: String, section: String?, as question: String, emit: Emit = { _ in }) async throws
    -> Answer
  {
    try await ifStillInScope(summary(of: id, section: section, as: question, emit: emit))
  }

  /// What the model itself knows, unchecked. Nil while a reading position is set: the model may know the book.
  package func generalAnswer(to question: String, emit: Emit) async throws -> Answer? {
    guard let makeWriter, !snapshot.documents.contains(where: \.isPartlyRead) else { return nil }
    let messages = [ChatMessage(.system, "Answer briefly. Say so if you do not know."), ChatMessage(.user, question)]
    var answer = Answer(to: question, "")
    (answer.kind, answer.source) = (.general, .model)
    // A position that is set later then hides it in the history.
    for document in snapshot.documents { answer.furthestPages[document.id] = document.pageCount }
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

  private func answer(_ plan: QueryPlan, typed: String, after previous: Answer?, emit: Emit) async throws -> Answer {
    var finding = try await Finding(plan, retriever: retriever, snapshot: snapshot)
    let quoted = finding.answer
    if quoted.status == .answered { emit(AnswerEvent(quote: quoted)) }
    var answer = try await written(from: &finding, quoted: quoted, typed: typed, after: previous, emit: emit)
    if answer.status == .answered, let excerpt = finding.quote?.excerpts.first {
      answer.followUps = try await Suggestions(retriever: retriever, snapshot: snapshot).followUps(
        to: plan.question, from: excerpt)
      answer.furthestPages.merge([excerpt.document.id: excerpt.page.number], uniquingKeysWith: max)
    }
    return answer
  }

  private func written(from finding: inout Finding, quoted: Answer, typed: String, after previous: Answer?, emit: Emit)
    async throws -> Answer
  {
    let plan = finding.plan
    guard let makeWriter, finding.needsModel, hasModel || quoted.status == .answered else { return quoted }
    let writer = try await makeWriter()
    do {
      if !finding.isSure {
        let planner = Planner(
          model: writer.model, mayAddWords: !snapshot.documents.contains(where: \.isPartlyRead),
          hasPassage: finding.evidence.chance >= AnswerTuning.mediumChance)
        let refined = try await Trace.timed("planning") {
          try await planner.refine(plan, typed: typed, after: previous)
        }
        finding = try await finding.following(refined, retriever: retriever, snapshot: snapshot)
      }
      if finding.wantsInterpretation {
        let interpreter = Interpreter(writer: writer, retriever: retriever, snapshot: snapshot, cache: summaries)
        return try await Trace.timed("interpreting") { [finding] in
          try await interpreter.answer(from: finding, emit: emit)
        } ?? quoted
      }
      let responder = Responder(writer: writer, retriever: retriever, snapshot: snapshot)
      return try await Trace.timed("writing") { [finding] in
        try await responder.answer(from: finding, hasQuoted: quoted.status == .answered, emit: emit)
      }
    } catch let error as FolioError where error.code == .declined || error.code == .noReply {
      var answer = quoted
      answer.notice = error.cause
      return answer
    }
  }

  private func summary(of id: String, section: String?, as question: String, emit: Emit) async throws -> Answer {
    let writer = snapshot.document(id)?.pages.isEmpty == false ? try await makeWriter?() : nil
    return try await Recap(snapshot: snapshot, cache: summaries, writer: writer).answer(
      of: id, section: section, as: question, emit: emit)
      ?? .refusal(to: question, "There is no text to summarize on those pages, or they are past your reading position.")
  }

  func narrowed(to scope: Scope) async throws -> Answerer {
    var narrowed = self
    narrowed.snapshot = try await snapshot.narrowed(to: scope)
    return narrowed
  }

  private func similarity(of texts: [String], to others: [String]) async throws -> [[Double]]? {
    try await retriever.similarity(of: texts, to: others, in: snapshot)
  }

  private func ifStillInScope(_ answer: Answer) async throws -> Answer {
    try await snapshot.isStillRead(answer.pagesDrawnOn)
      ? answer : .refusal(to: answer.question, "The documents changed while I was answering. Ask again.")
  }
}
