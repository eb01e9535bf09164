import FolioInference
import FolioLlama
import FolioValues
import Foundation

/// The parts of the active profile that shape an answer from documents. Such answers are always sampled greedily.
package struct AnswerPreferences: Sendable, Equatable {
  /// The person's own instructions, to follow Folio's.
  package let instructions: String?
  package let maxTokens: Int?
}

extension ModelRegistry {
  package func active() throws -> ActiveModel? {
    try activeProvider(for: .answers).map(ActiveModel.init) ?? activeLocalModel().map(ActiveModel.init)
  }

  package func use(_ model: InstalledModel) throws {
    guard model.kind == .language else {
      throw FolioError(
        .usage, "\(model.name) is an encoder, which searches but cannot write.",
        next: "Choose a language model.", remedy: .listModels)
    }
    try settings.set(.activeModel, to: model.id)
    try useLocal(for: .answers)
  }

  /// The active model. Its weights load at first use and are kept. With none, the recommended one is installed.
  package func languageModel() async throws -> any LanguageModel {
    try await languageModel(for: activeOrInstalled())
  }

  /// The name of each language model that is installed, or chosen at a provider.
  package func modelNames() throws -> Set<String> {
    Set(try installed().map(\.name) + providers().compactMap { $0.model(for: .answers) })
  }

  package func answerPreferences() throws -> AnswerPreferences {
    let profile = try active().map(activeProfile) ?? Profile()
    return AnswerPreferences(
      instructions: profile.systemPrompt.isEmpty ? nil : profile.systemPrompt, maxTokens: profile.answerLength)
  }

  func activeOrInstalled() async throws -> ActiveModel {
    if let active = try active() { return active }
    return ActiveModel(try await install())
  }

  func languageModel(for active: ActiveModel) async throws -> any LanguageModel {
    let contextSize = try activeProfile(of: active).contextSize
    if let provider = active.provider { return try await languageModel(behind: provider, contextSize: contextSize) }
    let local = if let local = active.local { local } else { try await install() }
    return try engine(for: local, contextSize: contextSize ?? Device.standardContext)
  }

  /// The models folder may be shared, so a home that never chose takes the best of what is there.
  func activeLocalModel() throws -> InstalledModel? {
    let models = try installed().filter { $0.kind == .language }
    let chosen = try settings.value(.activeModel)
    if let model = models.first(where: { $0.id == chosen }) { return model }
    guard models.count > 1 else { return models.first }
    let ranked = Catalogue.models(on: .current).filter { $0.fit == .good }.compactMap { entry in
      models.first { $0.source.repository == entry.repository }
    }
    return ranked.first ?? models.min { $0.bytes < $1.bytes }
  }

  private func engine(for model: InstalledModel, contextSize wanted: Int) throws -> LlamaModel {
    let contextSize = min(wanted, model.details?.contextLength ?? wanted)
    if let kept = loaded.withLock({ $0 }), kept.id == model.id, kept.model.contextSize == contextSize {
      return kept.model
    }
    try installer.checkLoadable(model, contextSize: contextSize)
    let engine = LlamaModel(
      name: model.name, files: folder.files(of: model), contextSize: contextSize, monitor: monitor)
    return loaded.withLock { loaded in
      if let loaded, loaded.id == model.id, loaded.model.contextSize == contextSize { return loaded.model }
      loaded?.model.unload()
      loaded = (model.id, engine)
      return engine
    }
  }
}
