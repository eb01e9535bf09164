import FolioModels

/// Gets and chooses models, and the providers that can stand in for them.
public final class Models: Sendable {
  package let registry: ModelRegistry

  init(_ registry: ModelRegistry) { self.registry = registry }

  /// The models that Folio offers, with how well each suits this device.
  public func catalogue() -> [CatalogueModel] { registry.catalogue() }

  /// The best model that this device carries well.
  public func recommended() -> CatalogueModel? { registry.recommended() }

  /// The language models and encoders on this device.
  public func installed() throws -> [InstalledModel] { try registry.installed() }

  /// The installed model that a name, a repository or an unambiguous part of a name stands for.
  public func model(named name: String) throws -> InstalledModel { try registry.model(named: name) }

  /// Installs a catalogue name, a repository, a file in one, a Hugging Face address, or a local file or folder;
  /// with nil, the recommended model. Cancelling the task pauses the download, and calling again resumes it.
  /// The first language model to be installed becomes the active one.
  @discardableResult
  public func install(_ source: String? = nil) async throws -> InstalledModel { try await registry.install(source) }

  /// Deletes a model's files. Its profiles stay, for when it is installed again.
  public func remove(_ model: InstalledModel) async throws { try await registry.remove(model) }

  /// Downloads that have begun and not ended.
  public func pausedDownloads() throws -> [PausedDownload] { try registry.pausedDownloads() }

  /// Deletes what a paused download has fetched.
  public func discard(_ download: PausedDownload) async throws { try await registry.discard(download) }

  /// Keeps a Hugging Face token, for gated and private repositories, with the other secrets. Nil forgets it.
  public func setHubToken(_ token: String?) throws { try registry.setHubToken(token) }

  /// Tells Folio of heat, low power and memory pressure. It then uses fewer threads, pauses indexing, or frees the
  /// language model, which loads again when it is needed.
  public func report(_ conditions: DeviceConditions) { registry.report(conditions) }

  /// The active language model, or nil when none is installed or chosen.
  public func active() throws -> ActiveModel? { try registry.active() }

  /// Makes an installed model the active one. Its last-used profile comes back with it.
  public func use(_ model: InstalledModel) throws { try registry.use(model) }

  /// The providers that were added.
  public func providers() throws -> [Provider] { try registry.providers() }

  /// The provider with this name.
  public func provider(named name: String) throws -> Provider { try registry.provider(named: name) }

  /// The provider in use for a purpose, or nil where Folio's own models do the work.
  public func activeProvider(for purpose: Provider.Purpose) throws -> Provider? {
    try registry.activeProvider(for: purpose)
  }

  /// Stores a provider and its key. Nothing is sent to it yet.
  public func add(_ provider: Provider, key: String? = nil) throws { try registry.add(provider, key: key) }

  /// Keeps a provider's key with the other secrets. Nil forgets it.
  public func setKey(_ key: String?, for provider: Provider) throws { try registry.setKey(key, for: provider) }

  /// Forgets a provider, its key and the consent given to it. Folio's own models take over its work.
  public func remove(_ provider: Provider) throws { try registry.remove(provider) }

  /// Hands a purpose to a provider. The first time, the person is told what will be sent and where, and is asked.
  /// After a change of embedder, `Library.resume` makes the new vectors.
  @discardableResult
  public func use(_ provider: Provider, for purpose: Provider.Purpose, model: String? = nil) async throws -> Provider {
    try await registry.use(provider, for: purpose, model: model)
  }

  /// Hands a purpose back to Folio's own models.
  public func useLocal(for purpose: Provider.Purpose) throws { try registry.useLocal(for: purpose) }
}
