import FolioCore
import FolioKit
import Foundation

/// What Ctrl-C cancels: the innermost piece of work that asked for it.
final class Interruption: Sendable {
  private let cancellers: Locked<[@Sendable () -> Void]> = Locked([])

  /// Runs work that `interrupt` cancels by itself, as a chat does with one reply.
  func catching<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) async throws -> Value {
    let task = cancellers.withLock { cancellers in
      let task = Task(operation: work)
      cancellers.append { task.cancel() }
      return task
    }
    defer { _ = cancellers.withLock { $0.popLast() } }
    return try await withTaskCancellationHandler {
      try await task.value
    } onCancel: {
      task.cancel()
    }
  }

  /// Returns true when that ends the whole command.
  func interrupt() -> Bool {
    let all = cancellers.withLock { $0 }
    all.last?()
    return all.count <= 1
  }

  func stopAll() { cancellers.withLock { $0.first }?() }
}
