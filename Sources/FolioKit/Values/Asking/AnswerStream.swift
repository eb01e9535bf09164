/// An answer as it comes. Leaving the loop, or cancelling its task, stops the work.
public typealias AnswerStream = AsyncThrowingStream<AnswerEvent, any Error>

extension AsyncThrowingStream<AnswerEvent, any Error> {
  /// Waits for the whole answer, passing each event before it to `onEvent`.
  public func answer(onEvent: (AnswerEvent) throws -> Void = { _ in }) async throws -> Answer {
    for try await event in self {
      if let answer = event.answer { return answer }
      try onEvent(event)
    }
    throw CancellationError()
  }
}
