import Foundation

extension Array where Element: Sendable {
  /// Cuts the elements into one run for each core, transforms the runs at once, and joins the results in order. Blocks.
  package func flatMapOnAllCores<Output: Sendable>(_ transform: @Sendable (ArraySlice<Element>) -> [Output]) -> [Output]
  {
    let runs = Swift.min(count, ProcessInfo.processInfo.activeProcessorCount)
    let results = Locked([[Output]](repeating: [], count: runs))
    DispatchQueue.concurrentPerform(iterations: runs) { run in
      let result = transform(self[run * count / runs..<(run + 1) * count / runs])
      results.withLock { $0[run] = result }
    }
    return results.withLock { $0.flatMap(\.self) }
  }
}
