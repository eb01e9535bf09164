import FolioCore
import FolioHTTP
import FolioInference
import FolioLlama
import FolioSecrets
import FolioValues
import Foundation

/// The models on this device and the providers: it gets them, knows which are in use, and loads them. FolioKit's
/// `Models` documents the calls that it passes on.
package final class ModelRegistry: Sendable {
  static let tokenName: String = "hugging-face-token"

  let settings: SettingsFile
  let secrets: KeyRing
  let handlers: ModelHandlers
  /// A variable of the environment; nil where it is unset or empty.
  let variable: @Sendable (String) -> String?
  let transport: Transport
  let installer: ModelInstaller
  let chatsFolder: URL
  package let monitor: ConditionMonitor = ConditionMonitor()
  /// The one local model in memory, with the id of its folder.
  let loaded: Locked<(id: String, model: LlamaModel)?> = Locked(nil)

  package init(
    folder: URL, chatsFolder: URL, settings: SettingsFile, secrets: KeyRing, handlers: ModelHandlers,
    variable: @escaping @Sendable (String) -> String?
  ) {
    self.chatsFolder = chatsFolder
    self.settings = settings
    self.secrets = secrets
    self.handlers = handlers
    self.variable = variable
    transport = Transport { try settings.value(.offline) }
    let endpoint = variable("HF_ENDPOINT") ?? Hub.standardEndpoint
    let hub = Hub(endpoint: endpoint, transport: transport) {
      try variable("HF_TOKEN") ?? secrets.get(Self.tokenName)
    }
    installer = ModelInstaller(folder: ModelFolder(folder), hub: hub, handlers: handlers)
  }

  var folder: ModelFolder { installer.folder }

  package func catalogue() -> [CatalogueModel] { Catalogue.models(on: .current) }

  package func recommended() -> CatalogueModel? { Catalogue.recommended(on: .current).first }

  package func installed() throws -> [InstalledModel] { try folder.installed() }

  package func model(named name: String) throws -> InstalledModel { try folder.find(name) }

  /// How well an installed model suits this device.
  package func fit(of model: InstalledModel) -> ModelFit { model.fit(on: .current) }

  @discardableResult
  package func install(_ source: String? = nil) async throws -> InstalledModel {
    let model = if let source { try await installer.install(source) } else { try await installer.installRecommended() }
    if model.kind == .language {
      let present = try installed().map(\.id)
      try settings.update(.activeModel) { if !present.contains($0) { $0 = model.id } }
    }
    return model
  }

  package func remove(_ model: InstalledModel) async throws {
    loaded.withLock { if $0?.id == model.id { $0 = nil } }
    try await folder.remove(id: model.id)
    try settings.update(.activeModel) { if $0 == model.id { $0 = "" } }
  }

  package func pausedDownloads() throws -> [PausedDownload] { try folder.pausedDownloads() }

  package func discard(_ download: PausedDownload) async throws { try await folder.discardDownload(id: download.id) }

  /// Reads a model's files, and names those that have changed since they were installed.
  package func damagedFiles(of model: InstalledModel) async throws -> [String] {
    try await folder.damagedFiles(of: model)
  }

  package func setHubToken(_ token: String?) throws {
    if let token { try secrets.set(token, for: Self.tokenName) } else { try secrets.delete(Self.tokenName) }
  }

  package func report(_ conditions: DeviceConditions) {
    monitor.conditions = conditions
    if conditions.isLowOnMemory { loaded.withLock { $0?.model.unload() } }
  }

  /// The folder with an encoder's files, which are downloaded, with consent, if they are missing.
  package func encoderFolder(_ repository: String) async throws -> URL {
    try await installer.encoderFolder(repository)
  }

  /// The same folder, or nil where it would take a download.
  package func installedEncoderFolder(_ repository: String) -> URL? { installer.installedEncoderFolder(repository) }
}
