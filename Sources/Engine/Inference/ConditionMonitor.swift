import FolioCore
import FolioValues

/// The latest `DeviceConditions`, shared by everything that works hard.
package final class ConditionMonitor: Sendable {
  private let latest: Locked<DeviceConditions> = Locked(DeviceConditions())

  package init() {}

  package var conditions: DeviceConditions {
    get { latest.withLock { $0 } }
    set { latest.withLock { $0 = newValue } }
  }

  /// Returns when indexing may go on. Heat and power change over minutes, so a slow poll is enough.
  package func waitUntilIndexingMayRun() async throws {
    while conditions.pausesIndexing { try await Task.sleep(for: .milliseconds(500)) }
  }
}
