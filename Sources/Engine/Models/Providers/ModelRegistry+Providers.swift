import FolioInference
import FolioRemote
import FolioValues

extension ModelRegistry {
  package func providers() throws -> [Provider] { try settings.value(.providers).added }

  package func provider(named name: String) throws -> Provider {
    let all = try providers()
    guard let provider = all.first(where: { $0.name == name.lowercased() }) else {
      throw FolioError(
        .notFound, "There is no provider “\(name)”.",
        next: all.isEmpty
          ? "Add one." : "There is \(all.map(\.name).joined(separator: ", ")).",
        remedy: all.isEmpty ? .addProvider : nil)
    }
    return provider
  }

  package func activeProvider(for purpose: Provider.Purpose) throws -> Provider? {
    let choices = try settings.value(.providers)
    return choices.added.first { $0.name == choices.inUse[purpose.rawValue] }
  }

  package func add(_ provider: Provider, key: String? = nil) throws {
    if provider.kind == .apple { try AppleProvider.checkPlatform() }
    try settings.update(.providers) { choices in
      guard !choices.added.contains(where: { $0.name == provider.name }) else {
        throw FolioError(
          .usage, "There is already a provider “\(provider.name)”.",
          next: "Remove it first, or give this one another name.")
      }
      try setKey(key, for: provider)
      var fresh = provider
      fresh.consents = []
      choices.added.append(fresh)
    }
  }

  package func setKey(_ key: String?, for provider: Provider) throws {
    if let key { try secrets.set(key, for: provider.keyName) } else { try secrets.delete(provider.keyName) }
  }

  package func remove(_ provider: Provider) throws {
    try settings.update(.providers) { choices in
      choices.added.removeAll { $0.name == provider.name }
      choices.inUse = choices.inUse.filter { $0.value != provider.name }
    }
    try setKey(nil, for: provider)
  }

  @discardableResult
  package func use(_ provider: Provider, for purpose: Provider.Purpose, model: String? = nil) async throws -> Provider {
    var provider = try self.provider(named: provider.name)
    guard provider.kind.purposes.contains(purpose) else {
      throw FolioError(
        .usage, "\(provider.name) offers no \(purpose.rawValue).",
        next: purpose == .answers
          ? "Use it for search." : "Choose OpenAI, Voyage or Ollama for them.",
        remedy: purpose == .answers ? .chooseProviderModel(provider.name, .embeddings) : nil)
    }
    provider = try await consented(provider, to: purpose)
    let chosen =
      if let known = model ?? provider.model(for: purpose) { known } else {
        try await onlyModel(of: provider, for: purpose)
      }
    if purpose == .embeddings {
      provider.embeddingModel = chosen
    } else if model != nil || provider.model == nil {
      provider.model = chosen
    }
    try settings.update(.providers) { choices in
      choices.added = choices.added.map { $0.name == provider.name ? provider : $0 }
      choices.inUse[purpose.rawValue] = provider.name
    }
    return provider
  }

  package func useLocal(for purpose: Provider.Purpose) throws {
    try settings.update(.providers) { $0.inUse[purpose.rawValue] = nil }
  }

  /// The models that a provider offers.
  package func availableModels(of provider: Provider) async throws -> [String] {
    provider.kind == .apple
      ? [provider.model, provider.embeddingModel].compactMap { $0 } : try await client(for: provider).models()
  }

  /// Tries a provider with fixed phrases, so nothing of the person's is sent. Returns the model, and what it did.
  @discardableResult
  package func test(_ provider: Provider, for purpose: Provider.Purpose) async throws -> (
    model: String, passed: [String]
  ) {
    var provider = provider
    let model =
      if let known = provider.model(for: purpose) { known } else { try await onlyModel(of: provider, for: purpose) }
    (provider.model, provider.embeddingModel) = (model, model)
    guard purpose == .embeddings else {
      return (model, try await ProviderTrial(languageModel(of: provider, contextSize: nil)).run())
    }
    _ = try await embedder(of: provider).embed(["Hello."], as: .query)
    return (model, ["a vector"])
  }

  private func onlyModel(of provider: Provider, for purpose: Provider.Purpose) async throws -> String {
    let models = try await availableModels(of: provider)
    guard let only = models.first, models.count == 1 else {
      throw FolioError(
        .usage,
        "\(provider.name) has \(models.isEmpty ? "no models" : "several models: " + models.prefix(10).joined(separator: ", ")).",
        next: "Choose one.", remedy: .chooseProviderModel(provider.name, purpose))
    }
    return only
  }
}

extension Provider {
  var keyName: String { "provider-key-\(name)" }
}
