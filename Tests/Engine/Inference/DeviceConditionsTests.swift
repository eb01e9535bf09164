import FolioInference
import FolioValues
import Testing

struct DeviceConditionsTests {
  @Test(arguments: [
    (DeviceConditions(), 6, false), (DeviceConditions(heat: .fair), 6, false),
    (DeviceConditions(heat: .serious), 3, true),
    (DeviceConditions(isLowPower: true), 3, true), (DeviceConditions(heat: .critical), 1, true),
  ])
  func heatAndLowPowerLowerTheThreadsAndPauseIndexing(conditions: DeviceConditions, threads: Int, pauses: Bool) {
    #expect(conditions.threads(of: 6) == threads)
    #expect(conditions.threads(of: 1) == 1)
    #expect(conditions.pausesIndexing == pauses)
  }

  @Test func indexingWaitsUntilTheDeviceCools() async throws {
    let monitor = ConditionMonitor()
    monitor.conditions.heat = .serious
    let (stopped, waiting) = (
      Task { try await monitor.waitUntilIndexingMayRun() }, Task { try await monitor.waitUntilIndexingMayRun() }
    )
    stopped.cancel()
    await #expect(throws: CancellationError.self) { try await stopped.value }
    monitor.conditions.heat = .nominal
    try await waiting.value
  }
}
