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
    /// How Folio asks before a download, and reports on one.
    public var models: ModelHandlers = ModelHandlers()

    /// Makes a configuration, with the defaults for whatever is left out.
    public init(
      home: URL? = nil, modelsFolder: URL? = nil, environment: [String: String] = ProcessInfo.processInfo.environment
    ) {
      self.home = home
      self.modelsFolder = modelsFolder
      self.environment = environment
    }

    var timeZone: TimeZone {
      variable("TZ").flatMap { TimeZone(identifier: String($0.trimmingPrefix(":"))) } ?? .autoupdatingCurrent
    }

    /// A variable that is set but empty counts as unset.
    package func variable(_ name: String) -> String? { environment[name].flatMap { $0.isEmpty ? nil : $0 } }
  }
}
