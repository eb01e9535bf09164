import FolioSecrets
import Foundation

extension Folio {
  /// Where Folio keeps things, and how it reaches the person. The defaults are those of the `folio` command.
  public struct Configuration: Sendable {
    /// The data folder. Nil means `FOLIO_HOME`, or else the system's place for application data.
    public var home: URL?
    /// The models folder. Nil means `FOLIO_MODELS`, or else `models` in the data folder.
    public var modelsFolder: URL?
    /// The variables that Folio reads, such as `HF_TOKEN` and `FOLIO_PASSPHRASE`.
    public var environment: [String: String]
    /// Called, off the main thread, when the keys have a passphrase and `FOLIO_PASSPHRASE` is not set. It may block.
    public var askPassphrase: (@Sendable () -> String?)?
    /// How Folio asks before a download, or before it keeps a key in a plain file, and how it reports.
    public var models: ModelHandlers = ModelHandlers()

    /// Asked when a new key has no keyring to go to and no passphrase. It may block. Nil leaves it to `models.consent`.
    package var chooseKeyProtection: (@Sendable () throws -> KeyRing.Protection?)?

    /// Makes a configuration, with the defaults for whatever is left out.
    public init(
      home: URL? = nil, modelsFolder: URL? = nil, environment: [String: String] = ProcessInfo.processInfo.environment
    ) {
      self.home = home
      self.modelsFolder = modelsFolder
      self.environment = environment
    }

    func keyProtection() throws -> KeyRing.Protection? {
      if let passphrase = variable("FOLIO_PASSPHRASE") { return .passphrase(passphrase) }
      return variable("FOLIO_KEY_STORE") == "file" ? .fileOnly(isLasting: false) : try chooseKeyProtection?()
    }

    var timeZone: TimeZone {
      variable("TZ").flatMap { TimeZone(identifier: String($0.trimmingPrefix(":"))) } ?? .autoupdatingCurrent
    }

    /// A variable that is set but empty counts as unset.
    package func variable(_ name: String) -> String? { environment[name].flatMap { $0.isEmpty ? nil : $0 } }
  }
}
