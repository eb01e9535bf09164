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
      turn.clause = clause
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
    var values = try await filler.values(in: words)
    if route.aim == .compose { values = [try await compose(values[0]), values[0]] }
    do {
      return try await maker.call(for: route.aim, values: values, when: date?.text)
    } catch let error as FolioError where error.code == .notFound {
      let mended = try await filler.values(in: words, mending: (values, error))
      do { return try await maker.call(for: route.aim, values: mended, when: date?.text) } catch _ as FolioError {
        throw error
      }
    }
  }

  private func compose(_ subject: String) async throws -> String {
    let messages = [
      ChatMessage(.system, "Write only what is asked for. Be brief."), ChatMessage(.user, "Write \(subject)."),
    ]
    var text = ""
    for try await event in try await turn.parts.model().generate(.init(messages: messages, maxTokens: longestReply)) {
      if case .text(let piece) = event { text += piece }
    }
    try Task.checkCancellation()
    return "# \(subject.asSentence)\n\n\(text.asData.trimmed)"
  }

  /// From the person's files if they bear on it, else from the documents, else from the model alone.
  private func answer(_ clause: String) async throws {
    let hasSubject = !clause.keyTerms.subtracting("hello hi hey thanks thank good bye ok".keyTerms).isEmpty
    let facts = hasSubject ? try await turn.recall(clause, from: [.memory, .notes, .tasks]) : []
    if facts.isEmpty, hasSubject, Mood.isQuestion(clause),
      let found = try await turn.context.documents?.lookUp(clause),
      found.isSure
    {
      let outcome = SearchDocuments.outcome(of: found.quotations, isSure: true)
      turn.finish(turn.start(SearchDocuments().name, SearchDocuments().status), with: outcome)
      turn.exchange.finding = outcome.detail.map { (clause, $0) }
      return
    }
    let prompt = Prompts.request(clause, knowing: facts)
    let room = min(try await turn.parts.model().contextSize / 4, 400)
    let messages =
      [ChatMessage(.system, Prompts.role(adding: turn.parts.instructions))]
      + (facts.isEmpty ? turn.history.messages(within: room) : []) + [ChatMessage(.user, prompt)]
    let numbers = facts.isEmpty ? nil : Set(Word.split(prompt).filter(\.isNumber).map(\.text))
    let generated = try await turn.generate(.init(messages: messages, maxTokens: longestReply), knownNumbers: numbers)
    if !generated.text.isEmpty { turn.exchange.finding = (clause, generated.text) }
    turn.conclude(generated)
  }

  private var longestReply: Int { turn.parts.longestReply ?? Self.usualReply }
}
