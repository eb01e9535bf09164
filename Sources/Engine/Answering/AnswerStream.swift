import FolioInference
import FolioValues

extension AsyncThrowingStream<AnswerEvent, any Error> {
  /// Streams what `work` emits, and then the answer that it returns.
  package init(running work: @escaping @Sendable (Answerer.Emit) async throws -> Answer) {
    self = .running { emit in emit(AnswerEvent(answer: try await work(emit))) }
  }

}
