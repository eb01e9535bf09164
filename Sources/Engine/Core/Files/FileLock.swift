import Foundation

/// A lock between processes, and between the tasks of one. The kernel drops it when its process dies.
package final class FileLock: Sendable {
  package enum Mode: Sendable {
    case shared
    case exclusive
  }

  private let descriptor: Int32

  /// Takes the lock, or gives nil when it is held elsewhere. It lasts until `release` or the end of the value.
  package init?(trying url: URL, _ mode: Mode = .exclusive) throws {
    guard let descriptor = try Self.take(url, operation: Self.operation(mode) | LOCK_NB) else { return nil }
    self.descriptor = descriptor
  }

  /// Blocks until the lock is free, so it suits only locks that are held for moments.
  package init(waitingFor url: URL, _ mode: Mode = .exclusive) throws {
    guard let descriptor = try Self.take(url, operation: Self.operation(mode)) else { throw CocoaError.last(at: url) }
    self.descriptor = descriptor
  }

  deinit {
    release()
    close(descriptor)
  }

  package func release() { flock(descriptor, LOCK_UN) }

  package static func holding<Value>(_ url: URL, _ work: () throws -> Value) throws -> Value {
    let lock = try FileLock(waitingFor: url)
    defer { lock.release() }
    return try work()
  }

  /// Waits without blocking a thread, and can be cancelled.
  package static func acquire(_ url: URL, _ mode: Mode = .exclusive) async throws -> FileLock {
    while true {
      if let lock = try FileLock(trying: url, mode) { return lock }
      try await Task.sleep(for: .milliseconds(100))
    }
  }

  private static func operation(_ mode: Mode) -> Int32 { mode == .shared ? LOCK_SH : LOCK_EX }

  private static func take(_ url: URL, operation: Int32) throws -> Int32? {
    try AtomicFile.makePrivateFolder(url.deletingLastPathComponent())
    while true {
      let descriptor = open(url.path, O_RDONLY | O_CREAT | O_CLOEXEC, 0o600)
      guard descriptor >= 0 else { throw CocoaError.last(at: url) }
      guard flock(descriptor, operation) == 0 else {
        let number = errno
        close(descriptor)
        if number == EINTR { continue }
        if number == EAGAIN { return nil }
        throw CocoaError.numbered(number, at: url)
      }
      // The last holder may have deleted the file, and a lock on a deleted file keeps no one out.
      var (held, named) = (stat(), stat())
      if fstat(descriptor, &held) == 0, stat(url.path, &named) == 0, held.st_ino == named.st_ino { return descriptor }
      close(descriptor)
    }
  }
}
