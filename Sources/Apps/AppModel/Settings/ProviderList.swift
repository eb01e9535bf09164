import FolioKit
import Observation

/// Services that write or embed in place of the models on this device. None is used without consent.
@MainActor @Observable
public final class ProviderList {
  /// A provider that is being added. An empty field means the kind's usual value.
  public struct Draft: Sendable {
    /// Which API it speaks.
    public var kind: Provider.Kind = .anthropic
    /// Its name.
    public var name: String = ""
    /// Its base address.
    public var address: String = ""
    /// The model that writes.
    public var model: String = ""
    /// Its key.
    public var key: String = ""
  }

  /// Those that were added.
  public private(set) var all: [Provider] = []
  /// The one being added.
  public var draft: Draft = Draft()
  /// How reading them went.
  public private(set) var loading: Loading = .pending
  /// The provider that is being tried.
  public private(set) var testing: Provider.ID?

  private var inUse: [Provider.Purpose: Provider.ID] = [:]
  private let services: Services
  private let models: ModelList
  private let libraries: Libraries

  init(_ services: Services, models: ModelList, libraries: Libraries) {
    self.services = services
    self.models = models
    self.libraries = libraries
  }

  /// Whether a provider has this job now.
  public func isUsed(_ provider: Provider, for purpose: Provider.Purpose) -> Bool { inUse[purpose] == provider.id }

  /// Reads the providers again.
  public func refresh() async {
    let models = services.folio.models
    loading = await loading.after {
      all = try models.providers()
      for purpose in [Provider.Purpose.answers, .embeddings] {
        inUse[purpose] = try models.activeProvider(for: purpose)?.id
      }
    }
  }

  /// Stores the draft. Nothing is sent to it yet.
  public func add() async {
    func given(_ text: String) -> String? { text.trimmed.isEmpty ? nil : text.trimmed }
    await change { models in
      let provider = try Provider(
        kind: draft.kind, name: given(draft.name), address: given(draft.address), model: given(draft.model))
      try models.add(provider, key: given(draft.key))
      draft = Draft()
    }
  }

  /// Gives a provider a job, after saying what will be sent where, or takes the job back to this device.
  public func toggle(_ provider: Provider, for purpose: Provider.Purpose) async {
    await change { models in
      if isUsed(provider, for: purpose) { return try models.useLocal(for: purpose) }
      try await models.use(provider, for: purpose)
    }
    if purpose == .embeddings { libraries.current?.imports.carryOn() }
  }

  /// Tries a provider with a fixed phrase.
  public func test(_ provider: Provider) async {
    testing = provider.id
    defer { testing = nil }
    await change { models in
      let trial = try await models.registry.test(
        provider, for: provider.kind.purposes.contains(.answers) ? .answers : .embeddings)
      services.dialogs.notice = localized("\(trial.model) answered.")
    }
  }

  /// Forgets a provider and its key, once the person has confirmed.
  public func remove(_ provider: Provider) async {
    guard
      await services.dialogs.confirmDeletion(
        localized("Remove \(provider.name) and its key?"), action: localized("Remove"))
    else {
      return
    }
    await change { try $0.remove(provider) }
    libraries.current?.imports.carryOn()
  }

  private func change(_ work: (Models) async throws -> Void) async {
    await models.change(work)
    await refresh()
  }
}
