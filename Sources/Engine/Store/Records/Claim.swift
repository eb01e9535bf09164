import FolioCore
import Foundation

/// The right to work on one document, across processes. It ends with its holder, however that ends.
package final class Claim: Sendable {
  private let url: URL
  private let lock: Locked<FileLock?>

  fileprivate init(_ lock: FileLock, at url: URL) {
    self.lock = Locked(lock)
    self.url = url
  }

  deinit { release() }

  package func release() {
    lock.withLock { lock in
      if lock != nil { unlink(url.path) }
      lock?.release()
      lock = nil
    }
  }
}

extension LibraryFile {
  private var claimPrefix: String { url.lastPathComponent + "-claim-" }

  /// Waits while another task or process has the document.
  package func claim(_ key: Int) async throws -> Claim {
    Claim(try await FileLock.acquire(claimFile(key)), at: claimFile(key))
  }

  package func claimIfFree(_ key: Int) throws -> Claim? {
    try FileLock(trying: claimFile(key)).map { Claim($0, at: claimFile(key)) }
  }

  /// Also clears away the files of claims whose holders died.
  func claimedDocuments() throws -> Set<Int> {
    let keys = try FileManager.default.contentsOfDirectory(atPath: space.folder.path)
      .compactMap { $0.hasPrefix(claimPrefix) ? Int($0.dropFirst(claimPrefix.count)) : nil }
    return Set(try keys.filter { try claimIfFree($0) == nil })
  }

  private func claimFile(_ key: Int) -> URL {
    space.folder.appendingPathComponent("\(claimPrefix)\(key)", isDirectory: false)
  }
}
