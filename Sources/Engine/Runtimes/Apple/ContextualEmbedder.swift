#if canImport(NaturalLanguage)
  import FolioValues
  import FolioCore
  import FolioInference
  import NaturalLanguage

  /// The system's embedding for languages in the Latin script: the mean of a text's token vectors.
  package final class ContextualEmbedder: Embedder {
    package let identity: String
    private let model: Locked<(embedding: NLContextualEmbedding, isLoaded: Bool)>
    private let mayDownload: Bool

    package init(identity: String, mayDownload: Bool) throws {
      guard let embedding = NLContextualEmbedding(script: .latin) else { throw Self.unavailable }
      self.identity = identity
      self.mayDownload = mayDownload
      model = Locked((embedding, false))
    }

    private static var unavailable: FolioError {
      FolioError(
        .unsupported, "Apple's embedding model is not on this device.",
        next: "Go online so that the system can fetch it, or use Folio's own encoders.")
    }

    package func embed(_ texts: [String], as role: EmbeddingRole) async throws -> [[Float]] {
      if !model.withLock({ $0.embedding.hasAvailableAssets }) {
        guard mayDownload, try await NLContextualEmbedding(script: .latin)?.requestAssets() == .available else {
          throw Self.unavailable
        }
      }
      return try await offload { [model] stop in
        try model.withLock { model in
          if !model.isLoaded { try model.embedding.load() }
          model.isLoaded = true
          let embedding = model.embedding
          return try texts.map { text in
            try stop.check()
            return try Self.vector(of: text, from: embedding)
          }
        }
      }
    }

    private static func vector(of text: String, from embedding: NLContextualEmbedding) throws -> [Float] {
      let result = try embedding.embeddingResult(for: text, language: nil)
      var sum = [Double](repeating: 0, count: embedding.dimension)
      result.enumerateTokenVectors(in: result.string.startIndex..<result.string.endIndex) { token, _ in
        for (index, value) in zip(sum.indices, token) { sum[index] += value }
        return true
      }
      let length = max(sum.reduce(0) { $0 + $1 * $1 }.squareRoot(), .leastNormalMagnitude)
      return sum.map { Float($0 / length) }
    }
  }
#endif
