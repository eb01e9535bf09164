import FolioCore
import Foundation

/// The right to work on one document, across processes. It ends with its holder, however that ends.
package final class Lease: Sendable {
  private let url: URL
  private let lock: Locked<FileLock?>

  fileprivate init(_ lock: FileLock, at url: URL) {
    self.lock = Locked(lock)
    self.url = url
    LockHolder.record(in: url)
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
  private var leasePrefix: String { url.lastPathComponent + "-claim-" }

  /// Waits while another task or process has the document.
  package func lease(_ key: Int, work: String = "working on the same document") async throws -> Lease {
    if let lease = try leaseIfFree(key) { return lease }
    LockHolder.waitingNotice(recordedIn: leaseFile(key), work: work).map(notice)
    return Lease(try await FileLock.acquire(leaseFile(key)), at: leaseFile(key))
  }

  package func leaseIfFree(_ key: Int) throws -> Lease? {
    try FileLock(trying: leaseFile(key)).map { Lease($0, at: leaseFile(key)) }
  }

  /// Also clears away the files of leases whose holders died.
  func leasedDocuments() throws -> Set<Int> {
    let keys = try FileManager.default.contentsOfDirectory(atPath: space.folder.path)
      .compactMap { $0.hasPrefix(leasePrefix) ? Int($0.dropFirst(leasePrefix.count)) : nil }
    return Set(try keys.filter { try leaseIfFree($0) == nil })
  }

  private func leaseFile(_ key: Int) -> URL {
    space.folder.appendingPathComponent("\(leasePrefix)\(key)", isDirectory: false)
  }
}
