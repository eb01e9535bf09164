import FolioCore
import FolioValues
import Foundation

/// Which failures are worth another try, and how long to wait before it.
package struct RetryPolicy: Sendable {
  package var attempts: Int = 4
  package var firstDelay: TimeInterval = 0.5
  /// A server that asks for a longer wait gets no retry: the person should hear of it.
  package var longestDelay: TimeInterval = 60
  package var statuses: Set<Int> = [408, 429, 500, 502, 503, 504, 529]
  package var sleep: @Sendable (TimeInterval) async throws -> Void = { try await Task.sleep(for: .seconds($0)) }

  package init() {}

  /// Waits before the next try, or throws `error` when there should be none.
  package func pause(after error: any Error, failures: Int) async throws {
    guard failures < attempts, let delay = delay(after: error, failures: failures), delay <= longestDelay else {
      throw error
    }
    Trace.note("network: try \(failures) failed; waiting \(Int(delay * 1000)) ms")
    try await sleep(delay)
  }

  private func delay(after error: any Error, failures: Int) -> TimeInterval? {
    // The jitter keeps clients that failed together from returning together.
    let backOff = firstDelay * pow(2, Double(failures - 1)) * .random(in: 0.8...1.2)
    if let refusal = error as? HTTPRefusal {
      guard statuses.contains(refusal.head.status) else { return nil }
      return refusal.head.retryAfter ?? backOff
    }
    guard let code = (error as? FolioError)?.code else { return nil }
    // A second time-out is not waited for again, and an absent host seldom appears within seconds.
    if code == .timedOut || code == .unreachable { return failures == 1 ? backOff : nil }
    return code == .connectionLost ? backOff : nil
  }
}
