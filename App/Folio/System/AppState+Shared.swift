import AppModel
import Foundation
import FoundationModels
import LocalAuthentication

extension AppState {
  /// Background tasks need it as well as windows, and may come first.
  static let shared: AppState = AppState(.bundled)
}

extension Surroundings {
  /// Where scans, files from Shortcuts and, on iPhone and iPad, dropped files wait.
  static let dropInbox: URL = URL.temporaryDirectory.appending(path: "Dropped")

  fileprivate static var bundled: Surroundings {
    var surroundings = Surroundings()
    surroundings.encoders = Bundle.main.url(forResource: "Encoders", withExtension: nil)
    surroundings.example = Bundle.main.url(forResource: "kestrel-manual", withExtension: "pdf")
    surroundings.reminders = NotificationScheduler()
    surroundings.authenticate = authenticate(reason:)
    surroundings.listen = { try await Microphone.listen() }
    surroundings.hasSystemModel = {
      if #available(iOS 26, macOS 26, *) { SystemLanguageModel.default.isAvailable } else { false }
    }
    #if os(iOS)
      // "Open in" copies a file that cannot be opened in place, such as a mail attachment, to Documents/Inbox.
      let opened = URL.documentsDirectory.appending(path: "Inbox")
      surroundings.inboxes = [SharedInbox.url, opened, dropInbox].compactMap { $0 }
    #else
      surroundings.inboxes = [dropInbox]
    #endif
    return surroundings
  }

  @Sendable private static func authenticate(reason: String) async throws -> AppLock.Outcome {
    do {
      return try await LAContext().evaluatePolicy(.deviceOwnerAuthentication, localizedReason: reason)
        ? .passed : .cancelled
    } catch let error as LAError where [.userCancel, .systemCancel, .appCancel, .passcodeNotSet].contains(error.code) {
      return error.code == .passcodeNotSet ? .noPasscode : .cancelled
    }
  }
}
