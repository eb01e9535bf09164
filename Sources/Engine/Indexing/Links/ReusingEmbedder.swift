import FolioCore
import FolioInference
import FolioStore

/// Embeds only the passages that a document's last edition did not have.
struct ReusingEmbedder: Embedder {
  let base: any Embedder
  let earlier: EarlierVectors

  var identity: String { base.identity }

  func embed(_ texts: [String], as role: EmbeddingRole) async throws -> [[Float]] {
    let known = texts.map { earlier[$0] }
    let changed = zip(texts, known).filter { $0.1 == nil }.map(\.0)
    Trace.note("embedding \(changed.count) of \(texts.count) passages")
    var made = changed.isEmpty ? [] : try await base.embed(changed, as: role)[...]
    return known.compactMap { $0 ?? made.popFirst() }
  }
}
