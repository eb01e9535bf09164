import FolioInference
import FolioText
import FolioValues

/// Carries out a request in steps small enough for a small model: the model says what is asked before any file is
/// read, and code finds the files, reads the dates and makes the calls.
struct GuidedLoop {
  private static let usualReply: Int = 256

  let turn: AssistantTurn

  func run() async throws {
    let steps = try await turn.reader.steps()
    guard steps.count <= OpenLoop.mostSteps else {
      throw FolioError(.tooLarge, "That asks for \(steps.count) things.", next: "Ask for fewer at a time.")
    }
    let acts = steps.filter { $0.action != .question && $0.action != .chat }
    if acts.isEmpty || steps.first?.action == .question {
      try await answer(turn.exchange.request, isQuestion: steps.contains { $0.action == .question })
    }
    let maker = CallMaker(turn: turn, own: OwnWords(turn: turn, isOnlyStep: steps.count == 1))
    for step in acts {
      do {
        try await carryOut(step, maker)
      } catch let error as FolioError
        where [.notFound, .ambiguous, .usage, .outsideWorkspace, .failed].contains(error.code)
      {
        turn.fail(turn.start(step.action.writingTools.first ?? ReadFile().name, "Reading the request"), with: error)
      }
    }
  }

  private func carryOut(_ given: Step, _ maker: CallMaker) async throws {
    var step = given
    // "A note summarising chapter 3" dictates nothing.
    if step.action == .note, try await turn.context.asksForSummary(step[.text]) {
      step = Step(.compose, step[.text], step[.name])
    }
    // A model may leave out the fact that the request holds.
    if step.action == .remember, step[.text].isEmpty, maker.own.isOnlyStep, turn.exchange.request.keyTerms.count > 2 {
      step[.text] = turn.exchange.request
    }
    if step.action == .remember, step[.text].keyTerms.isSubset(of: "remember".keyTerms) {
      // "Remember that", after a remark of the person's own, means the remark.
      let said = turn.history.last.flatMap {
        $0.reply.activities.isEmpty && !$0.request.hasSuffix("?") ? $0.request : nil
      }
      let fact = try turn.exchange.finding?.text ?? said ?? maker.finding().text
      try await ToolRunner(turn: turn).run(CreateMemory().call(["fact": fact]), basis: .finding)
      return
    }
    if step.action == .compose { try await research(maker.query(step[.text])) }
    guard let call = try await maker.call(for: step) else { return }
    try await ToolRunner(turn: turn).run(call, basis: [.keep, .compose].contains(step.action) ? .finding : .request)
  }

  /// A note on what the documents hold is made of their words. Only another is left to the model, and says so.
  private func research(_ subject: String) async throws {
    let namesOnlyPages = try await turn.context.asksForSummary("summarize " + subject)
    if try await lookUp(namesOnlyPages ? "summarize " + subject : subject, about: subject) { return }
    guard turn.usesModelKnowledge, try await !turn.context.isAboutDocuments(turn.exchange.request) else {
      throw FolioError(
        .notFound, "The pages in scope do not hold that, so nothing was saved.", next: "Ask about it first.")
    }
    turn.exchange.finding = (subject, try await write(subject))
  }

  /// Shows the documents' answer, if they are sure of one.
  private func lookUp(_ question: String, about subject: String) async throws -> Bool {
    guard let found = try await turn.context.documents?.lookUp(question), found.isSure, !found.quotations.isEmpty else {
      return false
    }
    let outcome = SearchDocuments.outcome(of: found.quotations, isSure: true)
    turn.finish(turn.start(SearchDocuments().name, SearchDocuments().status), with: outcome)
    turn.exchange.finding = outcome.detail.map { (subject, $0) }
    return true
  }

  private func write(_ subject: String) async throws -> String {
    let messages = [
      ChatMessage(.system, "Write only what is asked for. Be brief."), ChatMessage(.user, "Write this: \(subject)"),
    ]
    var text = ""
    for try await event in try await turn.parts.model().generate(.init(messages: messages, maxTokens: longestReply)) {
      if case .text(let piece) = event { text += piece }
    }
    try Task.checkCancellation()
    return text.asData.labelledAsModelWritten
  }

  /// From the person's files if they bear on it, else from the documents, else from the model alone, where that may be used.
  func answer(_ request: String, isQuestion: Bool) async throws {
    let facts = try await turn.recall(request, from: [.memory, .notes, .tasks])
    let isAboutDocuments = try await turn.context.isAboutDocuments(request)
    if facts.isEmpty && isQuestion || isAboutDocuments, try await lookUp(request, about: request) { return }
    if facts.isEmpty, isAboutDocuments, turn.usesModelKnowledge {
      return turn.remark("The pages in scope do not answer that.")
    }
    guard turn.usesModelKnowledge else {
      guard facts.isEmpty else { return }
      return turn.remark(
        "I found no answer to that in your files or the pages you have read. While a reading position is set, "
          + "I say nothing from what the model knows.")
    }
    let prompt = Prompts.request(request, knowing: facts)
    let room = min(try await turn.parts.model().contextSize / 4, 400)
    let messages =
      [ChatMessage(.system, Prompts.role(adding: turn.parts.instructions))]
      + (facts.isEmpty ? turn.history.messages(within: room) : []) + [ChatMessage(.user, prompt)]
    let numbers = facts.isEmpty ? nil : Set(Word.split(prompt).filter(\.isNumber).map(\.text))
    let generated = try await turn.generate(.init(messages: messages, maxTokens: longestReply), knownNumbers: numbers)
    if !generated.text.isEmpty { turn.exchange.finding = (request, generated.text.labelledAsModelWritten) }
    turn.conclude(generated)
  }

  private var longestReply: Int { turn.parts.longestReply ?? Self.usualReply }
}
