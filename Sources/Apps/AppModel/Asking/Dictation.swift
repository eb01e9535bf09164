import Observation

/// Turns speech into the draft of a question.
@MainActor @Observable
public final class Dictation {
  /// Starts the microphone. Each element is all that has been heard so far, and ending the loop stops it.
  public typealias Listener = @MainActor @Sendable () async throws -> AsyncThrowingStream<String, any Error>

  private var task: Task<Void, Never>?
  private let services: Services

  init(_ services: Services) { self.services = services }

  /// Whether the microphone is on.
  public var isListening: Bool { task != nil }

  func start(hearing take: @escaping (String) -> Void) {
    guard let listen = services.surroundings.listen, task == nil else { return }
    task = Task {
      await services.dialogs.attempt {
        for try await words in try await listen() where !Task.isCancelled { take(words) }
      }
      if !Task.isCancelled { task = nil }
    }
  }

  func stop() {
    task?.cancel()
    task = nil
  }
}
