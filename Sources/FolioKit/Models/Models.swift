import FolioLlama
import Foundation

extension Folio {
  /// The models on this device, their profiles, and remote providers.
  public var models: Models { part { Models(self) } }
}

/// Gets, chooses and runs models.
public final class Models: Sendable {
  static let tokenName: String = "hugging-face-token"

  let settings: Settings
  let secrets: any SecretStore
  let configuration: Folio.Configuration
  let transport: Transport
  let installer: ModelInstaller
  let chatsFolder: URL
  package let monitor: ConditionMonitor = ConditionMonitor()
  /// The one local model in memory, with the id of its folder.
  let loaded: Locked<(id: String, model: LlamaModel)?> = Locked(nil)

  fileprivate init(_ folio: Folio) {
    settings = folio.settings
    secrets = folio.secrets
    configuration = folio.configuration
    chatsFolder = folio.paths.workspace.appendingPathComponent("chats", isDirectory: true)
    transport = Transport { [settings] in try settings.value(.offline) }
    let endpoint = configuration.variable("HF_ENDPOINT") ?? Hub.standardEndpoint
    let hub = Hub(endpoint: endpoint, transport: transport) { [configuration, secrets] in
      try configuration.variable("HF_TOKEN") ?? secrets.get(Self.tokenName)
    }
    installer = ModelInstaller(folder: ModelFolder(folio.paths.models), hub: hub, handlers: configuration.models)
  }

  var folder: ModelFolder { installer.folder }

  /// The models that Folio offers, with how well each suits this device.
  public func catalogue() -> [CatalogueModel] { Catalogue.models(on: .current) }

  /// The best model that this device carries well.
  public func recommended() -> CatalogueModel? { Catalogue.recommended(on: .current).first }

  /// The language models and encoders on this device.
  public func installed() throws -> [InstalledModel] { try folder.installed() }

  /// The installed model that a name, a repository or an unambiguous part of a name stands for.
  public func model(named name: String) throws -> InstalledModel { try folder.find(name) }

  /// How well an installed model suits this device.
  package func fit(of model: InstalledModel) -> ModelFit { model.fit(on: .current) }

  /// Installs a catalogue name, a repository, a file in one, a Hugging Face address, or a local file or folder;
  /// with nil, the recommended model. Cancelling the task pauses the download, and calling again resumes it.
  /// The first language model to be installed becomes the active one.
  @discardableResult
  public func install(_ source: String? = nil) async throws -> InstalledModel {
    let model = if let source { try await installer.install(source) } else { try await installer.installRecommended() }
    if model.kind == .language {
      let present = try installed().map(\.id)
      try settings.update(.activeModel) { if !present.contains($0) { $0 = model.id } }
    }
    return model
  }

  /// Deletes a model's files. Its profiles stay, for when it is installed again.
  public func remove(_ model: InstalledModel) async throws {
    loaded.withLock { if $0?.id == model.id { $0 = nil } }
    try await folder.remove(id: model.id)
    try settings.update(.activeModel) { if $0 == model.id { $0 = "" } }
  }

  /// Downloads that have begun and not ended.
  public func pausedDownloads() throws -> [PausedDownload] { try folder.pausedDownloads() }

  /// Deletes what a paused download has fetched.
  public func discard(_ download: PausedDownload) async throws { try await folder.discardDownload(id: download.id) }

  /// Reads a model's files, and names those that have changed since they were installed.
  package func damagedFiles(of model: InstalledModel) async throws -> [String] {
    try await folder.damagedFiles(of: model)
  }

  /// Keeps a Hugging Face token, for gated and private repositories, with the other secrets. Nil forgets it.
  public func setHubToken(_ token: String?) throws {
    if let token { try secrets.set(token, for: Self.tokenName) } else { try secrets.delete(Self.tokenName) }
  }

  /// Tells Folio of heat, low power and memory pressure. It then uses fewer threads, pauses indexing, or frees the
  /// language model, which loads again when it is needed.
  public func report(_ conditions: DeviceConditions) {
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
