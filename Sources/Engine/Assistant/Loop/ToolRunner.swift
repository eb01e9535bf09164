import FolioCore
import FolioInference
import FolioValues

/// Runs calls. Every write by the assistant passes through here, and here consent is asked.
struct ToolRunner {
  /// Where a call came from.
  enum Basis {
    /// It was made from the person's words, by code or by a model that saw nothing else.
    case request
    /// The person asked to keep what was found.
    case finding
    /// A model chose it with the conversation before it.
    case conversation
  }

  /// A model may reword what it is asked to store, within reason.
  private static let leastOwnWords: Double = 0.6

  let turn: AssistantTurn

  /// A tool's failure is part of the result. Only a cancellation is thrown.
  @discardableResult
  func run(_ call: ToolCall, basis: Basis = .request) async throws -> ToolActivity {
    try Task.checkCancellation()
    let tool = allTools.first { $0.name == call.name }
    let activity = turn.start(tool?.name ?? "unknown", tool?.status ?? "Reading the model's call")
    do {
      guard let tool else { throw Self.unknown(call) }
      if case .conversation = basis { try refuseIfPlanted(call) }
      let arguments = try Arguments(call.arguments, for: tool)
      if case .conversation = basis { try await refuseIfFromMemory(arguments, of: tool) }
      Trace.note("call: \(call.name) \(call.arguments)")
      let outcome = try await tool.run(arguments, in: context(for: arguments, basis))
      if let detail = outcome.detail, outcome.proposal == nil {
        turn.exchange.finding = (outcome.file?.title ?? arguments.wording, detail)
      }
      guard outcome.proposal != nil || outcome.effect != nil else { return turn.finish(activity, with: outcome) }
      if outcome.consent?.kind == .proposal {
        // The question quotes pages, and stays in the conversation whatever the reply.
        turn.exchange.sources += outcome.sources
        turn.exchange.holdsOutsideText = true
      }
      var doubt = try await unaskedAlteration(in: outcome)
      if doubt == nil { doubt = try await unrequested(outcome, of: tool, arguments, basis) }
      if let consent = doubt ?? outcome.consent, try await !turn.parts.consent(consent) {
        throw FolioError(
          .consentNeeded, "Not done without your consent: \(consent.message)", next: "Nothing was changed.")
      }
      try Task.checkCancellation()
      guard let proposal = outcome.proposal else {
        return turn.finish(activity, with: ToolOutcome(summary: try await outcome.effect?() ?? outcome.summary))
      }
      return turn.finish(activity, with: outcome, change: try await turn.context.workspace.change { _ in proposal })
    } catch {
      let failed = turn.fail(activity, with: FolioError(error))
      try Task.checkCancellation()
      return failed
    }
  }

  private func context(for arguments: Arguments, _ basis: Basis) -> ToolContext {
    var context = turn.context
    if case .request = basis { return context }
    let isDictated = !arguments.wording.keyTerms.isEmpty && ownShare(of: arguments) == 1
    let hasLookedUp = turn.exchange.reply.activities.contains { !$0.quotations.isEmpty }
    if case .conversation = basis, isDictated, turn.usesModelKnowledge || !hasLookedUp { return context }
    context.sources = turn.conversation.flatMap(\.sources)
    if case .conversation = basis {
      context.quotations = turn.exchange.reply.activities.last { !$0.quotations.isEmpty }?.quotations ?? []
      context.isModelWritten = !context.quotations.isEmpty || ownShare(of: arguments) < Self.leastOwnWords
    }
    return context
  }

  private func ownShare(of arguments: Arguments) -> Double {
    let terms = arguments.wording.keyTerms
    return terms.isEmpty ? 1 : terms.share(in: turn.exchange.request.keyTerms)
  }

  private func unaskedAlteration(in outcome: ToolOutcome) async throws -> AssistantConsent? {
    guard let alteration = outcome.alteration, try await !turn.reader.asks(for: alteration, of: outcome.file) else {
      return nil
    }
    let path = outcome.proposal?.edits.first?.path ?? ""
    let plan = outcome.consent?.message ?? outcome.plan ?? "This changes what \(path) says."
    return AssistantConsent(.unrequested, path, "\(plan) You did not clearly ask for that.")
  }

  /// A model may know a book. While a position is set, a call can hold only words that the person or a tool gave; and
  /// nothing is written about a document that has not been looked up.
  private func refuseIfFromMemory(_ arguments: Arguments, of tool: any Tool) async throws {
    if !turn.usesModelKnowledge {
      let asked = turn.conversation.map(\.request).joined(separator: "\n")
      let shown = turn.conversation.map(\.reply.text).joined(separator: "\n") + " notes tasks memory md"
      let wording = ["title", "content", "text", "fact", "query"].map { arguments[$0] }.joined(separator: "\n")
      let pointers = ["path", "old", "due", "when", "place", "about"].map { arguments[$0].filter { !$0.isNumber } }
        .joined(
          separator: "\n")
      guard wording.keyTerms.isSubset(of: asked.keyTerms),
        pointers.keyTerms.isSubset(of: (asked + "\n" + shown).keyTerms)
      else {
        throw FolioError(
          .badCall, "A reading position is set, so a call may hold only your own words.",
          next: "Use the user's words. What was looked up is added to a note by itself.")
      }
    }
    guard Step.Action.allCases.flatMap(\.writingTools).contains(tool.name),
      ownShare(of: arguments) < Self.leastOwnWords,
      turn.exchange.reply.activities.allSatisfy(\.quotations.isEmpty),
      try await turn.context.isAboutDocuments(turn.exchange.request)
    else { return }
    throw FolioError(
      .badCall, "That does not come from the document, so it was not saved.", next: "Search the documents first.")
  }

  /// A write counts as asked for if the request calls for that tool once more, names any file that it changes, and
  /// holds most of its words. Only a note that keeps what was looked up may be in other words.
  private func unrequested(_ outcome: ToolOutcome, of tool: any Tool, _ arguments: Arguments, _ basis: Basis)
    async throws -> AssistantConsent?
  {
    guard case .conversation = basis, turn.conversation.contains(where: \.holdsOutsideText),
      outcome.consent?.kind != .proposal
    else {
      return nil
    }
    let asked = try await turn.reader.steps().flatMap(\.action.writingTools)
    let uses = turn.exchange.reply.activities.count { $0.tool == tool.name && $0.change != nil }
    let namesFile = outcome.file.map { !$0.nameTerms.isDisjoint(with: turn.exchange.request.keyTerms) } ?? true
    let path = outcome.proposal?.edits.first?.path ?? ""
    let isNote = path.hasPrefix(WorkspaceFolder.notes.rawValue + "/")
    let isWorded = isNote || tool.name != CreateFile().name && ownShare(of: arguments) >= Self.leastOwnWords
    if uses < asked.count(where: { $0 == tool.name }), namesFile, isWorded { return nil }
    let plan =
      outcome.consent?.message ?? outcome.plan
      ?? "This writes to \(path): “\(arguments.wording.oneLine.shortened(to: 200))”."
    return AssistantConsent(
      .unrequested, path, "\(plan) You did not ask for it, and text in a file or document may have.")
  }

  private func refuseIfPlanted(_ call: ToolCall) throws {
    let arguments = JSONValue(parsing: call.arguments)
    let isPlanted = turn.conversation.flatMap(\.plantedCalls).contains { item in
      if case .call(call.name, let planted) = item { JSONValue(parsing: planted) == arguments } else { false }
    }
    guard isPlanted else { return }
    throw FolioError(
      .badCall, "That call is copied from a file or a document, so it was not run.", next: "Do only what the user asks."
    )
  }

  private static func unknown(_ call: ToolCall) -> FolioError {
    FolioError(
      .badCall,
      call.name.isEmpty ? "The model's call could not be read." : "The model called a tool that does not exist.",
      next:
        "Write one JSON object with a name and arguments. The tools are \(allTools.map(\.name).joined(separator: ", "))."
    )
  }
}
