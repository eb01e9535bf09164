import FolioInference
import FolioText
import FolioValues

/// Carries out a request in steps small enough for a small model: Folio chooses each tool, reads the dates and finds
/// the files, and the model only picks out words. It does so before any file is read, so no file can steer it.
struct GuidedLoop {
  private static let usualReply: Int = 256

  let turn: AssistantTurn

  func run() async throws {
    let clauses = Clauses.split(turn.exchange.request)
    guard clauses.count <= OpenLoop.mostSteps else {
      throw FolioError(.tooLarge, "That asks for \(clauses.count) things.", next: "Ask for fewer at a time.")
    }
    for clause in clauses {
      var clause = clause
      // In "summarise chapter 3 and save it", what is saved comes from the document, whatever the whole resembles.
      if let (subject, keeping) = Clauses.cutBeforeKeeping(clause), try await turn.context.isAboutDocuments(subject) {
        try await ToolRunner(turn: turn).run(SearchDocuments().call(["query": subject]))
        clause = keeping
      }
      turn.clause = clause
      if try await turn.context.asksForSummary(clause) {
        try await ToolRunner(turn: turn).run(SearchDocuments().call(["query": clause]))
        continue
      }
      let route = try await Router(turn: turn).route(clause)
      if route.aim == .reply {
        try await answer(clause)
      } else {
        try await act(on: clause, route)
      }
    }
  }

  private func act(on clause: String, _ route: Router.Route) async throws {
    let maker = CallMaker(turn: turn, request: clause)
    do {
      if route.aim == .remember, Clauses.onlyRefers(clause) {
        // "Remember that", after a remark of the person's own, means the remark.
        let said = turn.history.last.flatMap {
          $0.reply.activities.isEmpty && !$0.request.hasSuffix("?") ? $0.request : nil
        }
        let fact = try turn.exchange.finding?.text ?? said ?? maker.finding().text
        try await ToolRunner(turn: turn).run(CreateMemory().call(["fact": fact]), basis: .finding)
        return
      }
      if route.aim == .compose || route.aim == .note {
        let values = try await SlotFiller(turn: turn, route: route).values(in: clause)
        // "A note summarising chapter 3" dictates nothing.
        let isSummary = try await turn.context.asksForSummary(values[0])
        if route.aim == .compose || isSummary { return try await compose(values[0], for: clause, maker) }
        try await ToolRunner(turn: turn).run(maker.call(for: .note, values: values, when: nil))
        return
      }
      let call = try await call(for: clause, route, maker)
      try await ToolRunner(turn: turn).run(call, basis: route.aim == .keep ? .finding : .request)
    } catch let error as FolioError where [.notFound, .ambiguous, .usage, .outsideWorkspace].contains(error.code) {
      turn.fail(turn.start(route.aim.writingTools.first ?? ReadFile().name, "Reading the request"), with: error)
    }
  }

  private func call(for clause: String, _ route: Router.Route, _ maker: CallMaker) async throws -> ToolCall {
    guard !route.aim.slots.isEmpty else { return try await maker.call(for: route.aim, values: [], when: nil) }
    let isDated = route.aim == .task || route.aim == .remind
    let date = isDated ? try DatePhrase.find(in: clause, clock: turn.context.workspace.clock) : nil
    let (words, filler) = (date?.rest ?? clause, SlotFiller(turn: turn, route: route))
    let values = try await filler.values(in: words)
    do {
      return try await maker.call(for: route.aim, values: values, when: date?.text)
    } catch let error as FolioError where error.code == .notFound {
      let mended = try await filler.values(in: words, mending: (values, error))
      do { return try await maker.call(for: route.aim, values: mended, when: date?.text) } catch _ as FolioError {
        throw error
      }
    }
  }

  /// A note on what the documents hold is made of their words. Only another is left to the model, and says so.
  private func compose(_ subject: String, for clause: String, _ maker: CallMaker) async throws {
    let needsDocuments = try await turn.context.isAboutDocuments(clause) || !turn.usesModelKnowledge
    let isFound = try await lookUp(subject)
    guard isFound || !needsDocuments else {
      throw FolioError(
        .notFound, "The pages in scope do not hold that, so nothing was saved.", next: "Ask about it first.")
    }
    let text = if isFound { try maker.finding().text } else { try await write(subject) }
    try await ToolRunner(turn: turn).run(
      maker.call(for: .compose, values: [text, subject], when: nil), basis: isFound ? .finding : .request)
  }

  /// Shows the documents' answer, if they are sure of one.
  private func lookUp(_ question: String) async throws -> Bool {
    guard let found = try await turn.context.documents?.lookUp(question), found.isSure, !found.quotations.isEmpty else {
      return false
    }
    let outcome = SearchDocuments.outcome(of: found.quotations, isSure: true)
    turn.finish(turn.start(SearchDocuments().name, SearchDocuments().status), with: outcome)
    turn.exchange.finding = outcome.detail.map { (question, $0) }
    return true
  }

  private func write(_ subject: String) async throws -> String {
    let messages = [
      ChatMessage(.system, "Write only what is asked for. Be brief."), ChatMessage(.user, "Write \(subject)."),
    ]
    var text = ""
    for try await event in try await turn.parts.model().generate(.init(messages: messages, maxTokens: longestReply)) {
      if case .text(let piece) = event { text += piece }
    }
    try Task.checkCancellation()
    return "# \(subject.asSentence)\n\n\(text.asData.labelledAsModelWritten)"
  }

  /// From the person's files if they bear on it, else from the documents, else from the model alone, where that may be used.
  func answer(_ clause: String) async throws {
    let hasSubject = !clause.keyTerms.subtracting("hello hi hey thanks thank good bye ok".keyTerms).isEmpty
    let facts = hasSubject ? try await turn.recall(clause, from: [.memory, .notes, .tasks]) : []
    let isAboutDocuments = try await turn.context.isAboutDocuments(clause)
    if facts.isEmpty, hasSubject, Mood.isQuestion(clause) || isAboutDocuments, try await lookUp(clause) { return }
    if facts.isEmpty, isAboutDocuments, turn.usesModelKnowledge {
      return turn.remark("The pages in scope do not answer that.")
    }
    guard turn.usesModelKnowledge else {
      guard facts.isEmpty else { return }
      return turn.remark(
        "I found no answer to that in your files or the pages you have read. While a reading position is set, "
          + "I say nothing from what the model knows.")
    }
    let prompt = Prompts.request(clause, knowing: facts)
    let room = min(try await turn.parts.model().contextSize / 4, 400)
    let messages =
      [ChatMessage(.system, Prompts.role(adding: turn.parts.instructions))]
      + (facts.isEmpty ? turn.history.messages(within: room) : []) + [ChatMessage(.user, prompt)]
    let numbers = facts.isEmpty ? nil : Set(Word.split(prompt).filter(\.isNumber).map(\.text))
    let generated = try await turn.generate(.init(messages: messages, maxTokens: longestReply), knownNumbers: numbers)
    if !generated.text.isEmpty { turn.exchange.finding = (clause, generated.text.labelledAsModelWritten) }
    turn.conclude(generated)
  }

  private var longestReply: Int { turn.parts.longestReply ?? Self.usualReply }
}
