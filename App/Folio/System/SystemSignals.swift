import AppModel
import Foundation
import Network

/// Passes heat, Low Power Mode, memory pressure and the cost of the network on to the engine.
@MainActor
final class SystemSignals {
  private let pressure: any DispatchSourceMemoryPressure = DispatchSource.makeMemoryPressureSource(
    eventMask: [.warning, .critical], queue: .main)
  private let network: NWPathMonitor = NWPathMonitor()
  private var recovery: Task<Void, Never>?

  func start() {
    report(isLowOnMemory: false)
    for name in [ProcessInfo.thermalStateDidChangeNotification, Notification.Name.NSProcessInfoPowerStateDidChange] {
      _ = NotificationCenter.default.addObserver(forName: name, object: nil, queue: nil) { @Sendable [weak self] _ in
        guard let self else { return }
        Task { @MainActor in self.report(isLowOnMemory: false) }
      }
    }
    pressure.setEventHandler { [weak self] in MainActor.assumeIsolated { self?.report(isLowOnMemory: true) } }
    pressure.activate()
    network.pathUpdateHandler = { path in
      MainActor.assumeIsolated { AppState.shared.report(isNetworkMetered: path.isExpensive || path.isConstrained) }
    }
    network.start(queue: .main)
  }

  func report(isLowOnMemory: Bool) {
    let process = ProcessInfo.processInfo
    let heat = DeviceConditions.Heat(rawValue: process.thermalState.rawValue)
    AppState.shared.report(
      conditions: DeviceConditions(heat: heat, isLowPower: process.isLowPowerModeEnabled, isLowOnMemory: isLowOnMemory))
    guard isLowOnMemory else { return }
    // A memory warning has no all-clear.
    recovery?.cancel()
    recovery = Task {
      try? await Task.sleep(for: .seconds(30))
      if !Task.isCancelled { report(isLowOnMemory: false) }
    }
  }
}
