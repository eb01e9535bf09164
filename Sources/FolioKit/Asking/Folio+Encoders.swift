import FolioONNX
import Foundation

extension Folio {
  package var encoders: LoadedEncoders { part { LoadedEncoders(models: models, settings: settings) } }

  package static var onnxRuntimeVersion: String { OnnxRuntime.version }

  package func chunker() throws -> Chunker {
    Chunker(size: try settings.value(.passageSize), overlap: try settings.value(.passageOverlap))
  }

  package func embedderIdentity(forEnglish isEnglish: Bool) throws -> String {
    try models.remoteEmbedderIdentity() ?? settings.value(isEnglish ? .embedder : .multilingualEmbedder)
  }

  package func embedder(forEnglish isEnglish: Bool) async throws -> any Embedder {
    try await encoders.embedder(embedderIdentity(forEnglish: isEnglish))
  }
}

/// The encoders in memory. Each is downloaded, with consent, and loaded when it is first needed.
package final class LoadedEncoders: EncoderSource {
  private let models: Models
  private let settings: Settings
  private let loaded: Locked<[String: any Sendable]> = Locked([:])

  fileprivate init(models: Models, settings: Settings) {
    self.models = models
    self.settings = settings
  }

  package func embedder(_ identity: String) async throws -> any Embedder {
    if let remote = try await models.remoteEmbedder(identity: identity) { return remote }
    return try await localEmbedder(identity)
  }

  /// A provider that is out of reach, or no longer in use, must not stop a search: keywords still work.
  package func vector(of question: String, from identity: String) async throws -> [Float]? {
    do {
      if let remote = try await models.remoteEmbedder(identity: identity) {
        return try await remote.embed([question], as: .query).first
      }
    } catch let error as FolioError where error.code != .cancelled {
      models.configuration.models.notice("Searching by keywords alone. \(error)")
      return nil
    }
    return try await localEmbedder(identity).embed([question], as: .query).first
  }

  private func localEmbedder(_ identity: String) async throws -> SentenceEmbedder {
    try await encoder(identity) { try await SentenceEmbedder(folder: $0, identity: identity) }
  }

  package func reranker() async throws -> any Reranker {
    try await encoder(settings.value(.reranker), load: CrossEncoder.init(folder:))
  }

  package func answerFinder() async throws -> any AnswerFinder {
    try await encoder(settings.value(.reader), load: SpanReader.init(folder:))
  }

  /// A failure here is met again, and reported, when the encoder is needed.
  package func loadAhead(withReader: Bool) async {
    if (try? isInstalled(.reranker)) == true { _ = try? await reranker() }
    if withReader, (try? isInstalled(.reader)) == true { _ = try? await answerFinder() }
  }

  /// Frees their memory. Work under way keeps what it is using.
  package func unload() { loaded.withLock { $0 = [:] } }

  /// Whether ranking and reading need no download.
  func areInstalled() throws -> Bool { try isInstalled(.reranker) && isInstalled(.reader) }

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
