import FolioAnswering
import FolioCore
import FolioStore

extension Library {
  /// Answers a question from these documents: first a quote, then a model's checked sentences, then the whole answer.
  public func ask(_ question: String, in documents: [Document], options: AskOptions = AskOptions()) -> AnswerStream {
    ask(question, in: Scope(documents), options: options)
  }

  /// Answers a question from the pages in scope.
  public func ask(_ question: String, in scope: Scope = Scope(), options: AskOptions = AskOptions()) -> AnswerStream {
    AnswerStream(running: { [self] emit in
      try requireText(question)
      let answerer = try await answerer(for: scope, quotesOnly: options.quotesOnly)
      let hasQuoted = Locked(false)
      var answer = try await answerer.answer(question, after: options.following) { event in
        if event.quote != nil { hasQuoted.withLock { $0 = true } }
        emit(event)
      }
      if options.allowsGeneralAnswer, answer.status == .insufficientContext {
        // Streamed under a quote, unchecked words would look checked.
        let streams = hasQuoted.withLock { !$0 }
        answer = try await answerer.generalAnswer(to: answer.question) { if streams { emit($0) } } ?? answer
      }
      if options.keepsHistory, try folio.settings.file.value(.keepsHistory) {
        try await History(file: file).record(answer, to: question, chosen: scope.documents ?? [])
      }
      return answer
    })
  }

  /// Says whether the pages in scope support a claim. It uses no language model.
  public func check(_ claim: String, in scope: Scope = Scope()) async throws -> ClaimCheck {
    try requireText(claim)
    let snapshot = try await snapshot(in: scope)
    return try await ClaimChecker(
      retriever: retriever(for: snapshot), snapshot: snapshot, entailment: folio.encoders.entailmentModel()
    ).check(claim)
  }

  /// Summarises a document up to its reading position, or some pages or one section of it.
  public func summarize(
    _ document: Document, pages: PageRange? = nil, section: String? = nil, quotesOnly: Bool = false,
    includingUnread: Bool = false
  )
    -> AnswerStream
  {
    AnswerStream(running: { [self] emit in
      try document.checkAskable()
      let scope = Scope(documents: [document.id], pages: pages, includesUnread: includingUnread)
      return try await answerer(for: scope, quotesOnly: quotesOnly).summarize(
        document.id, section: section, as: "Summary", emit: emit)
    })
  }

  func answerer(for scope: Scope, quotesOnly: Bool) async throws -> Answerer {
    let makeWriter: @Sendable () async throws -> Writer = { [folio, file] in
      let model = try await folio.models.registry.languageModel()
      try await SummaryCache(file: file).keepOnly(models: folio.models.registry.modelNames().union([model.name]))
      let profile = try folio.models.registry.answerPreferences()
      let instructions = [try folio.settings.file.value(.answerPrompt), profile.instructions].compactMap { $0 }
      return Writer(
        model: model, instructions: instructions.joined(separator: "\n"), maxTokens: profile.maxTokens,
        entailment: folio.encoders.entailmentModel)
    }
    let snapshot = try await snapshot(in: scope)
    return Answerer(
      retriever: try retriever(for: snapshot), snapshot: snapshot, summaries: SummaryCache(file: file),
      hasModel: try !quotesOnly && folio.models.registry.active() != nil, makeWriter: quotesOnly ? nil : makeWriter)
  }
}

extension Document {
  package func checkAskable() throws {
    guard !isAskable else { return }
    throw FolioError(.notFound, "\(name) is not ready to be asked.", next: "Finish adding it.", remedy: .resumeIndexing)
  }
}
