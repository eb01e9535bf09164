import Foundation

/// What `--verbose` shows. A task-local, so that no call has to pass it along; nothing is written to disk.
package enum Trace {
  /// A struct, because Swift 6.3 miscompiles a task-local of function type in release builds.
  package struct Sink: Sendable {
    let write: @Sendable (String) -> Void

    package init(_ write: @escaping @Sendable (String) -> Void) { self.write = write }
  }

  @TaskLocal package static var sink: Sink?

  package static func note(_ line: @autoclosure () -> String) {
    sink?.write(line())
  }

  package static func note(_ stage: String, since start: ContinuousClock.Instant) {
    note("\(stage): \(Int((ContinuousClock.now - start) / .milliseconds(1))) ms")
  }

  /// Runs one stage and notes how long it took.
  package static func timed<Value>(
    _ stage: String, isolation: isolated (any Actor)? = #isolation, _ work: () async throws -> Value
  ) async rethrows -> Value {
    let start = ContinuousClock.now
    defer { note(stage, since: start) }
    return try await work()
  }
}
