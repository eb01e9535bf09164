import FolioInference
import FolioRemote
import FolioValues
import Foundation

/// The way to a provider's models. The person's text reaches one only after they have agreed.
extension ModelRegistry {
  /// The embedder of the provider in use, or nil where Folio's own encoder does the work.
  package func remoteEmbedder() async throws -> (any Embedder)? {
    guard let provider = try activeProvider(for: .embeddings) else { return nil }
    return try embedder(of: await consented(provider, to: .embeddings))
  }

  /// The identity of `remoteEmbedder()`, found without asking the person or reading a key.
  package func remoteEmbedderIdentity() throws -> String? { try activeProvider(for: .embeddings)?.embedderIdentity }

  /// The embedder that made some vectors; nil if they are from a local encoder. It throws `not-found` once the
  /// provider is no longer the one in use: going back to local models must stop questions from being sent.
  package func remoteEmbedder(identity: String) async throws -> (any Embedder)? {
    guard let kind = Provider.Kind.all.first(where: { identity.hasPrefix("\($0.rawValue):") }) else { return nil }
    guard let embedder = try await remoteEmbedder(), embedder.identity == identity else {
      throw FolioError(
        .notFound, "The vectors were made through \(kind.rawValue), by a model that is no longer in use.",
        next: "Resume the indexing to make new ones.", remedy: .resumeIndexing)
    }
    return embedder
  }

  /// Whether the provider's key is in its usual environment variable, so that none needs to be stored.
  package func hasKeyInEnvironment(_ provider: Provider) -> Bool { environmentKey(for: provider) != nil }

  func languageModel(behind provider: Provider, contextSize: Int?) async throws -> any LanguageModel {
    let model = try languageModel(of: await consented(provider, to: .answers), contextSize: contextSize)
    loaded.withLock { $0 = nil }
    return model
  }

  func languageModel(of provider: Provider, contextSize: Int?) throws -> any LanguageModel {
    provider.kind == .apple
      ? try AppleProvider.languageModel() : try RemoteLanguageModel(client(for: provider), contextSize: contextSize)
  }

  func embedder(of provider: Provider) throws -> any Embedder {
    provider.kind == .apple
      ? try AppleProvider.embedder(identity: provider.embedderIdentity, mayDownload: !settings.value(.offline))
      : try RemoteEmbedder(client(for: provider), notice: handlers.notice)
  }

  func client(for provider: Provider) throws -> ProviderClient {
    let key = try secrets.get(provider.keyName) ?? environmentKey(for: provider)
    guard key != nil || !provider.kind.needsKey else {
      throw FolioError(
        .unauthorized, "\(provider.name) has no key.", next: "Store one.", remedy: .storeProviderKey(provider.name))
    }
    return ProviderClient(provider, key: key, transport: transport)
  }

  func consented(_ provider: Provider, to purpose: Provider.Purpose) async throws -> Provider {
    guard let url = provider.url, !provider.consents.contains(purpose) else { return provider }
    let what =
      purpose == .embeddings
      ? "the whole text of every document that it indexes, unread pages included, each question and search, "
        + "and the assistant's memories"
      : "your questions and chat messages, the passages chosen to answer them, all pages that are summarised, "
        + "and the notes that the assistant reads"
    let openly = url.scheme == "http" && !url.isLoopback ? " The connection is not encrypted." : ""
    try await handlers.require(
      ConsentRequest(
        kind: .remoteProvider, subject: provider.name,
        message: "For \(purpose.rawValue) from \(provider.name), Folio will send \(what) to \(provider.place).\(openly)"
      ))
    var agreed = provider
    agreed.consents.append(purpose)
    try settings.update(.providers) { $0.added = $0.added.map { $0 == provider ? agreed : $0 } }
    return agreed
  }

  /// Such a key is meant for the service itself, and goes to no other address.
  private func environmentKey(for provider: Provider) -> String? {
    guard let traits = provider.kind.traits, provider.url?.absoluteString == traits.address else { return nil }
    return traits.keyVariable.flatMap(variable)
  }
}
