import FolioCore
import FolioInference
import FolioONNX
import FolioValues
import Foundation

/// The encoders in memory. Each is downloaded, with consent, and loaded when it is first needed.
package final class LoadedEncoders: EncoderSource {
  private let models: ModelRegistry
  private let settings: SettingsFile
  private let loaded: Locked<[String: any Sendable]> = Locked([:])

  package static var runtimeVersion: String { OnnxRuntime.version }

  package init(models: ModelRegistry) {
    self.models = models
    settings = models.settings
  }

  /// Names the embedder that a document gets, and loads nothing.
  package func embedderIdentity(forEnglish isEnglish: Bool) throws -> String {
    try models.remoteEmbedderIdentity() ?? settings.value(isEnglish ? .embedder : .multilingualEmbedder)
  }

  package func embedder(forEnglish isEnglish: Bool) async throws -> any Embedder {
    try await embedder(embedderIdentity(forEnglish: isEnglish))
  }

  package func embedder(_ identity: String) async throws -> any Embedder {
    if let remote = try await models.remoteEmbedder(identity: identity) { return remote }
    return try await localEmbedder(identity)
  }

  /// A provider that is out of reach, or no longer in use, must not stop a search: keywords still work.
  package func vectors(of questions: [String], from identity: String) async throws -> [[Float]]? {
    do {
      if let remote = try await models.remoteEmbedder(identity: identity) {
        return try await remote.embed(questions, as: .query)
      }
    } catch let error as FolioError where error.code != .cancelled {
      models.handlers.notice("Searching by keywords alone. \(error)")
      return nil
    }
    return try await localEmbedder(identity).embed(questions, as: .query)
  }

  private func localEmbedder(_ identity: String) async throws -> SentenceEmbedder {
    try await encoder(identity) { try await SentenceEmbedder(folder: $0, identity: identity) }
  }

  package func reranker() async throws -> any Reranker {
    try await encoder(settings.value(.reranker), load: CrossEncoder.init(folder:))
  }

  package func spanExtractor() async throws -> any SpanExtractor {
    try await encoder(settings.value(.reader), load: BertSpanExtractor.init(folder:))
  }

  package func entailmentModel() async throws -> any EntailmentModel {
    try await encoder(settings.value(.entailment), load: BertEntailmentModel.init(folder:))
  }

  package func nameTagger() async throws -> any NameTagger {
    try await encoder(settings.value(.nameTagger), load: BertNameTagger.init(folder:))
  }

  /// A failure here is met again, and reported, when the encoder is needed.
  package func loadAhead(withExtractor: Bool) async {
    if (try? isInstalled(.reranker)) == true { _ = try? await reranker() }
    if withExtractor, (try? isInstalled(.reader)) == true { _ = try? await spanExtractor() }
  }

  /// Frees their memory. Work under way keeps what it is using.
  package func unload() { loaded.withLock { $0 = [:] } }

  /// Whether ranking and reading need no download.
  package func areInstalled() throws -> Bool { try isInstalled(.reranker) && isInstalled(.reader) }

  private func isInstalled(_ setting: Setting<String>) throws -> Bool {
    let repository = try settings.value(setting)
    return loaded.withLock { $0[repository] != nil } || models.installedEncoderFolder(repository) != nil
  }

  private func encoder<Encoder: Sendable>(_ repository: String, load: (URL) async throws -> Encoder) async throws
    -> Encoder
  {
    if let encoder = loaded.withLock({ $0[repository] as? Encoder }) { return encoder }
    let folder = try await models.encoderFolder(repository)
    let encoder = try await Trace.timed("loading \(repository)") { try await load(folder) }
    loaded.withLock { $0[repository] = encoder }
    return encoder
  }
}
