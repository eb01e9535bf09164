import FolioApple
import FolioInference
import FolioValues

/// The models that are a part of Apple's systems.
enum AppleProvider {
  private static let unavailable: FolioError = FolioError(
    .unsupported, "Apple's system models are not available on this system.",
    next: "Add another provider, or install a model.", remedy: .installModel(nil))

  static func checkPlatform() throws {
    #if !canImport(NaturalLanguage)
      throw unavailable
    #endif
  }

  static func languageModel() throws -> any LanguageModel {
    #if canImport(FoundationModels)
      if #available(iOS 26, macOS 26, *) { return try SystemModel() }
    #endif
    throw unavailable
  }

  static func embedder(identity: String, mayDownload: Bool) throws -> any Embedder {
    #if canImport(NaturalLanguage)
      return try ContextualEmbedder(identity: identity, mayDownload: mayDownload)
    #else
      throw unavailable
    #endif
  }
}
