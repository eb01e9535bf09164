import FolioCore
import FolioFormats

/// A document's original, decrypted once. Its library draws pages from it for as long as someone keeps this.
package final class HeldOriginal: Sendable {
  struct Reference: Sendable {
    weak var original: HeldOriginal?
  }

  let id: String
  let file: WholeFile
  let password: String?

  fileprivate init(id: String, file: WholeFile, password: String?) {
    self.id = id
    self.file = file
    self.password = password
  }
}

extension Library {
  /// A library draws from one at a time, the latest.
  package func holdOriginal(of document: Document) async throws -> HeldOriginal {
    let (source, password) = try await original(of: document)
    let file = try await offload { try WholeFile(source, stop: $0) }
    let original = HeldOriginal(id: document.id, file: file, password: password)
    held.withLock { $0.original = original }
    return original
  }
}
