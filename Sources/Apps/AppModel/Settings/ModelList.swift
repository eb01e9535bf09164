import FolioCore
import FolioKit
import Foundation
import Observation

/// The language models on this device, and those that could be.
@MainActor @Observable
public final class ModelList {
  /// One of a repository's GGUF models.
  public struct Version: Identifiable {
    /// The source that installs it.
    public let id: String
    /// Its file's name.
    public let name: String
    /// The size of its download.
    public let bytes: Int
  }

  /// Those of the repository that was last looked up, the best for this device first.
  public private(set) var versions: [Version] = []
  /// The language models on this device.
  public private(set) var installed: [InstalledModel] = []
  /// The model that writes; nil while answers are quotes.
  public private(set) var active: ActiveModel?
  /// The best model that this device carries well.
  public private(set) var recommended: CatalogueModel?
  /// How reading them went.
  public private(set) var loading: Loading = .pending
  /// The downloads under way.
  public let downloads: Downloads

  private var unfinished: [PausedDownload] = []
  private var catalogue: [CatalogueModel] = []
  private let services: Services

  init(_ services: Services, downloads: Downloads) {
    self.services = services
    self.downloads = downloads
    downloads.folio = services.folio
    downloads.onEnd = { [weak self] in await self?.refresh() }
  }

  /// Downloads that have begun and are not running.
  public var paused: [PausedDownload] { unfinished.filter { one in !downloads.jobs.contains { $0.name == one.name } } }

  /// The catalogue's models that are neither here nor on their way.
  public var offered: [CatalogueModel] {
    let taken = Set(installed.map(\.name) + unfinished.map(\.name) + downloads.jobs.map(\.name))
    return catalogue.filter { $0.fit != .unsupported && !taken.contains($0.name) }
  }

  /// Whether this is the model that writes.
  public func isActive(_ model: InstalledModel) -> Bool { active?.local?.id == model.id }

  /// Whether Apple's own model is there to be used, with no download.
  public var hasSystemModel: Bool { services.surroundings.hasSystemModel() }

  /// Where a model came from.
  public func source(of model: InstalledModel) -> String {
    model.source.repository == nil ? localized("Added from a file") : model.source.description
  }

  /// Reads the lists again.
  public func refresh() async {
    let models = services.folio.models
    loading = await loading.after {
      (installed, unfinished, active) = try await offload { _ in
        (try models.installed().filter { $0.kind == .language }, try models.pausedDownloads(), try models.active())
      }
    }
  }

  /// Finds what suits this device. That starts Metal, which can take seconds, so a launch does not wait for it.
  public func loadCatalogue() async {
    let models = services.folio.models
    await services.dialogs.attempt {
      (recommended, catalogue) = try await offload { _ in (models.recommended(), models.catalogue()) }
    }
  }

  /// Downloads a model, after asking.
  public func install(_ model: CatalogueModel) { downloads.start(model.name, name: model.name) }

  /// Asks for a Hugging Face repository or address, and downloads it. Where it has several models, they are listed.
  public func installFromHub() async {
    let hint = localized("A repository, such as unsloth/Qwen3.5-2B-GGUF, or the address of a GGUF file in one.")
    guard
      let source = await services.dialogs.text(localized("Add from Hugging Face"), hint, action: localized("Look Up"))
    else { return }
    await services.dialogs.attempt {
      versions = try await services.folio.models.registry.versions(of: source).map {
        Version(id: $0.source, name: $0.name, bytes: $0.bytes)
      }
      if versions.count > 1 {
        services.navigation.sheet = .modelVersions
      } else {
        downloads.start(source, name: source)
      }
    }
  }

  /// Downloads the one that was picked from the list, after asking.
  public func install(_ version: Version) {
    services.navigation.sheet = nil
    downloads.start(version.id, name: version.name)
  }

  /// Copies in a GGUF file or a model's folder.
  public func install(file: URL) { downloads.start(file.path, name: file.lastPathComponent, access: FileAccess(file)) }

  /// Goes on with a paused download.
  public func resume(_ download: PausedDownload) {
    downloads.start(download.source, name: download.name, isAgreed: true)
  }

  /// Deletes what a paused download has fetched, once the person has confirmed.
  public func discard(_ download: PausedDownload) async {
    guard await services.dialogs.confirmDeletion(localized("Delete the unfinished download of \(download.name)?"))
    else { return }
    await change { try await $0.discard(download) }
  }

  /// Makes a model the one that writes.
  public func use(_ model: InstalledModel) async { await change { try $0.use(model) } }

  /// Deletes a model, once the person has confirmed.
  public func remove(_ model: InstalledModel) async {
    let message = localized("This frees \(model.bytes.asFileSize). You can download it again.")
    guard await services.dialogs.confirmDeletion(localized("Delete \(model.name)?"), message) else { return }
    await change { try await $0.remove(model) }
  }

  /// Asks for a Hugging Face token, for gated models. An empty one forgets it.
  public func setHubToken() async {
    let hint = localized("It is kept in the Keychain. Leave it empty to forget it.")
    guard
      let token = await services.dialogs.secret(localized("Hugging Face Token"), hint, action: localized("Save"))?
        .trimmed
    else { return }
    await change { try $0.setHubToken(token.isEmpty ? nil : token) }
  }

  func useSystemModel() async -> Bool {
    await change { models in
      let known = try models.providers().first { $0.kind == .apple }
      let provider = try known ?? Provider(kind: .apple)
      if known == nil { try models.add(provider) }
      try await models.use(provider, for: .answers)
    }
  }

  func installRecommended() {
    if let recommended { downloads.start(recommended.name, name: recommended.name, isAgreed: true) }
  }

  @discardableResult
  func change(_ work: (Models) async throws -> Void) async -> Bool {
    let succeeded = await services.dialogs.attempt { try await work(services.folio.models) }
    await refresh()
    return succeeded
  }
}
