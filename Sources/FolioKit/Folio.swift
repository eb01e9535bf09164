import FolioAssistant
import FolioCore
import FolioModels
import FolioSecrets
import FolioStore
import Foundation

/// The front door: one person's libraries, models and settings.
///
///     let folio = try Folio.open()
///     let library = try await folio.activeLibrary()
///     let manual = try await library.add(fileURL)
public final class Folio: Sendable {
  /// This release's version.
  public static let version: String = "0.1.0"

  /// Where the data and the models are.
  public let paths: Paths
  /// The person's settings.
  public let settings: Settings
  /// The models on this device, their profiles, and remote providers.
  public let models: Models

  package let configuration: Configuration
  package let secrets: KeyRing
  package let encoders: LoadedEncoders
  /// The person's notes, tasks and memories.
  package let workspace: Workspace
  let libraryFolder: LibraryFolder

  private init(_ configuration: Configuration) {
    self.configuration = configuration
    paths = Paths(configuration)
    settings = Settings(file: SettingsFile(paths.settings))
    secrets = KeyRing(
      store: LayeredSecretStore(home: paths.home, folder: paths.keys, environment: configuration.environment),
      recordFile: paths.passphrase,
      askPassphrase: { configuration.variable("FOLIO_PASSPHRASE") ?? configuration.askPassphrase?() },
      chooseProtection: configuration.keyProtection)
    libraryFolder = LibraryFolder(url: paths.libraries, secrets: secrets, notice: configuration.models.notice)
    let registry = ModelRegistry(
      folder: paths.models, chatsFolder: paths.chats, settings: settings.file, secrets: secrets,
      handlers: configuration.models, variable: configuration.variable)
    models = Models(registry)
    encoders = LoadedEncoders(models: registry)
    workspace = Workspace(
      root: paths.workspace, timeZone: configuration.timeZone,
      unread: { [libraryFolder] sources in try await offload { _ in libraryFolder.unread(among: sources) } })
  }

  /// Opens Folio's data, and finishes a change of the passphrase that was cut short. Nothing else is written, loaded or
  /// downloaded until a call needs it.
  public static func open(_ configuration: Configuration = Configuration()) throws -> Folio {
    let folio = Folio(configuration)
    try folio.paths.check()
    // With the keyring locked it waits for the next start, and must not stop `erase` or `doctor`.
    do { try folio.secrets.finishInterruptedChange() } catch {
      Trace.note("Finishing a change of the passphrase: \(FolioError(error).cause)")
    }
    return folio
  }

}
