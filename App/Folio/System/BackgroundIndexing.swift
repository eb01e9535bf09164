#if os(iOS)
  import AppModel
  import BackgroundTasks
  import UIKit

  /// Keeps indexing, and an answer that needs no Metal, going for the half minute that iOS grants on leaving.
  /// Indexing goes on later too, when the device is idle.
  @MainActor
  enum BackgroundIndexing {
    /// Info.plist lists it too.
    private static let identifier: String = "folio.indexing"
    private static var grace: UIBackgroundTaskIdentifier = .invalid

    static func register() {
      _ = BGTaskScheduler.shared.register(forTaskWithIdentifier: identifier, using: .main) { task in
        let work = Task { @MainActor in
          await AppState.shared.workInBackground()
          schedule()
          task.setTaskCompleted(success: !Task.isCancelled)
        }
        task.expirationHandler = { @Sendable in work.cancel() }
      }
    }

    static func enterBackground() {
      schedule()
      endGrace()
      let work = Task {
        await AppState.shared.leaveForeground()
        await AppState.shared.workInBackground()
        await AppState.shared.finishAnswers()
        if !Task.isCancelled { endGrace() }
      }
      grace = UIApplication.shared.beginBackgroundTask(withName: identifier) {
        work.cancel()
        endGrace()
      }
    }

    private static func endGrace() {
      if grace != .invalid { UIApplication.shared.endBackgroundTask(grace) }
      grace = .invalid
    }

    /// The system refuses this with Background App Refresh off. Indexing then goes on at the next launch.
    private static func schedule() {
      guard AppState.shared.hasBackgroundWork else { return }
      try? BGTaskScheduler.shared.submit(BGProcessingTaskRequest(identifier: identifier))
    }
  }
#endif
