import Dispatch

/// Tells blocking code that the task waiting for it was cancelled.
package final class StopSignal: Sendable {
  private let stopped: Locked<Bool> = Locked(false)

  package init() {}

  package var isStopped: Bool { stopped.withLock { $0 } }

  package func stop() { stopped.withLock { $0 = true } }

  package func check() throws {
    if isStopped { throw CancellationError() }
  }
}

/// Runs blocking work off the cooperative thread pool. The work should check the signal now and then.
package func offload<Value: Sendable>(
  on queue: DispatchQueue = .global(qos: .userInitiated), _ work: @escaping @Sendable (StopSignal) throws -> Value
) async throws -> Value {
  let signal = StopSignal()
  return try await withTaskCancellationHandler {
    try await withCheckedThrowingContinuation { continuation in
      queue.async { continuation.resume(with: Result { try work(signal) }) }
    }
  } onCancel: {
    signal.stop()
  }
}
