import FolioKit
import FolioSecrets
import Foundation

/// What the app's bundle and the system provide.
public struct Surroundings: Sendable {
  /// Where the data is.
  public var configuration: Folio.Configuration
  /// The bundled encoders, a folder for each.
  public var encoders: URL?
  /// The bundled example manual.
  public var example: URL?
  /// Folders of files that were handed to the app, such as the share extension's. A file goes once it is added.
  public var inboxes: [URL] = []
  /// Turns reminders into notifications.
  public var reminders: (any ReminderScheduler)?
  /// Asks for Face ID, Touch ID or the passcode, giving a reason.
  public var authenticate: @Sendable (String) async throws -> AppLock.Outcome = { _ in .noPasscode }
  /// Recognises speech on the device.
  public var listen: Dictation.Listener?
  /// Whether Apple's own language model is ready.
  public var hasSystemModel: @Sendable () -> Bool = { false }
  // Where keys can follow the person to a new device. A Mac's own Keychain comes back with its backup.
  #if os(iOS)
    var iCloudKeychain: (any SecretStore)? = KeychainStore.iCloud
  #else
    var iCloudKeychain: (any SecretStore)?
  #endif

  /// Makes surroundings with nothing bundled.
  public init(configuration: Folio.Configuration = Folio.Configuration()) { self.configuration = configuration }
}
