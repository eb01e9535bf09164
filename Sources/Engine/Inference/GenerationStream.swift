import FolioCore

extension FolioError.Code {
  /// A prompt does not fit in the model's context.
  public static let contextFull: Self = Self(rawValue: "context-full")
  /// A provider's model, or its safety filter, would not answer.
  public static let declined: Self = Self(rawValue: "declined")
  /// A model spent its whole limit, and wrote nothing.
  public static let noReply: Self = Self(rawValue: "no-reply")
}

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
