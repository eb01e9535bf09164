import FolioLlama
import FolioValues

extension ModelRegistry {
  /// The GGUF models of the repository that `text` names, the best for this device first, each with the source that
  /// installs it. Empty where `text` leaves nothing to choose.
  package func versions(of text: String) async throws -> [(source: String, name: String, bytes: Int)] {
    guard case .remote(let remote) = try ModelReference(text, endpoint: installer.hub.endpoint), remote.path == nil,
      remote.quantisation == nil
    else { return [] }
    let files = try await installer.hub.snapshot(of: remote.repository, revision: remote.revision).files
    let sizes = Dictionary(files.map { ($0.path, $0.bytes) }) { $1 }
    return GGUFChoice.ranked(sizes, on: installer.device()).map { choice in
      var one = remote
      one.path = choice.paths.first
      return (one.text, choice.name, choice.bytes)
    }
  }

  /// The name of the language model that is in memory now.
  package func loadedModelName() async throws -> String? {
    guard let model = loaded.withLock({ $0?.model }), try await model.isLoaded else { return nil }
    return model.name
  }
}
