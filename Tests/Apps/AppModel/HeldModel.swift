import Dispatch
import FolioCore

@testable import AppModel

/// Stops the real model between reading its prompt and writing, so that "in mid-answer" does not depend on timing.
final class HeldModel: Sendable {
  private let hasArrived: Locked<Bool> = Locked(false)
  private let gate: DispatchSemaphore = DispatchSemaphore(value: 0)

  var isWaiting: Bool { hasArrived.withLock { $0 } }

  /// Holds the first reply of the work that `start` begins. The model notes its prompt on its own queue.
  @MainActor
  func during(_ start: () -> Void) {
    let sink = Trace.Sink { [self] note in
      guard note.contains("from the cache"), !isWaiting else { return }
      hasArrived.withLock { $0 = true }
      gate.wait()
    }
    Trace.$sink.withValue(sink, operation: start)
  }

  func release() { gate.signal() }
}
