import AppModel
import SwiftUI
import UserNotifications

/// The system's calls that SwiftUI has no modifier for.
@MainActor
final class AppDelegate: NSObject, UNUserNotificationCenterDelegate {
  private let signals: SystemSignals = SystemSignals()

  private func launch() {
    UNUserNotificationCenter.current().delegate = self
    signals.start()
  }

  /// A reminder shows even while Folio is in front.
  nonisolated func userNotificationCenter(
    _ center: UNUserNotificationCenter, willPresent notification: UNNotification,
    withCompletionHandler completionHandler: @escaping (UNNotificationPresentationOptions) -> Void
  ) {
    completionHandler([.banner, .list, .sound])
  }

  nonisolated func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler completionHandler: @escaping () -> Void
  ) {
    Task { @MainActor in await AppState.shared.showTasks() }
    completionHandler()
  }
}

#if os(iOS)
  extension AppDelegate: UIApplicationDelegate {
    func application(
      _ application: UIApplication, didFinishLaunchingWithOptions launchOptions: [UIApplication.LaunchOptionsKey: Any]?
    ) -> Bool {
      launch()
      BackgroundIndexing.register()
      return true
    }

    func application(
      _ application: UIApplication, handleEventsForBackgroundURLSession identifier: String,
      completionHandler: @escaping () -> Void
    ) {
      AppState.shared.finishBackgroundDownloads { completionHandler() }
    }

    func applicationDidReceiveMemoryWarning(_ application: UIApplication) { signals.report(isLowOnMemory: true) }
  }
#else
  extension AppDelegate: NSApplicationDelegate {
    func applicationDidFinishLaunching(_ notification: Notification) {
      launch()
      _ = NSWorkspace.shared.notificationCenter.addObserver(
        forName: NSWorkspace.screensDidSleepNotification, object: nil, queue: nil
      ) { @Sendable _ in Task { @MainActor in AppState.shared.lock.engage() } }
    }

    func applicationDidHide(_ notification: Notification) { AppState.shared.lock.engage() }

    /// A Mac's scene stays active behind other apps, so its phase does not tell when the person comes and goes.
    func applicationDidBecomeActive(_ notification: Notification) { Task { await AppState.shared.becomeActive() } }

    func applicationDidResignActive(_ notification: Notification) {
      Task {
        await AppState.shared.session?.libraries.current?.sync.syncIfOn()
        await AppState.shared.workInBackground()
      }
    }

    /// Edits are saved first.
    func applicationShouldTerminate(_ sender: NSApplication) -> NSApplication.TerminateReply {
      Task {
        await AppState.shared.prepareToQuit()
        sender.reply(toApplicationShouldTerminate: true)
      }
      return .terminateLater
    }

    /// Native libraries' exit handlers can crash while their threads still run. The newest handler runs first.
    func applicationWillTerminate(_ notification: Notification) { atexit { _exit(EXIT_SUCCESS) } }
  }
#endif
