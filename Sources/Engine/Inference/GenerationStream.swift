import FolioCore

extension AsyncThrowingStream where Failure == any Error, Element: Sendable {
  /// A stream fed by a task, which is cancelled when the reader leaves.
  package static func running(
    _ work: @escaping @Sendable (_ emit: @escaping @Sendable (Element) -> Void) async throws -> Void
  ) -> Self {
    Self { continuation in
      let task = Task {
        do {
          try await work { continuation.yield($0) }
          continuation.finish()
        } catch {
          continuation.finish(throwing: error)
        }
      }
      continuation.onTermination = { _ in task.cancel() }
    }
  }
}
