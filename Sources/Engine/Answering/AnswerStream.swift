import FolioInference

extension AsyncThrowingStream<AnswerEvent, any Error> {
  /// Streams what `work` emits, and then the answer that it returns.
  package init(running work: @escaping @Sendable (Answerer.Emit) async throws -> Answer) {
    self = .running { emit in emit(AnswerEvent(answer: try await work(emit))) }
  }

  /// Waits for the whole answer, passing each event before it to `onEvent`.
  public func answer(onEvent: (AnswerEvent) throws -> Void = { _ in }) async throws -> Answer {
    for try await event in self {
      if let answer = event.answer { return answer }
      try onEvent(event)
    }
    throw CancellationError()
  }
}
