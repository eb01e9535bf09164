import FolioCore
import FolioHTTP
import FolioValues
import Foundation

/// Brings one file into a staging folder: resumed where it stopped, retried, and checked against its checksum.
struct FileDownload: Sendable {
  let hub: Hub
  let snapshot: Snapshot
  let file: RemoteFile
  let staging: URL

  /// Named for its checksum, so that bytes of another version are never resumed.
  var partial: URL { staging.appendingPathComponent("\(file.checksum.hex).part") }
  var finished: URL { staging.appendingPathComponent(file.path) }

  /// The bytes that an earlier run left.
  var bytesPresent: Int { min(file.bytes, max(partial.sizeOnDisk, finished.sizeOnDisk)) }

  func run(progress: @escaping @Sendable (DownloadProgress.Stage, Int) -> Void) async throws -> InstalledModel.File {
    if finished.exists {
      try partial.removeIfPresent()
      try FileManager.default.moveItem(at: finished, to: partial)
    }
    // A second round, from the first byte, mends damage on the way or in what was left on disk.
    for _ in 0..<2 {
      try await fetch { progress(.downloading, $0) }
      let digests = try await FileDigests(of: partial) { if file.bytes > 1 << 28 { progress(.verifying, $0) } }
      if try digests.match(file.checksum) {
        try finished.deletingLastPathComponent().makeFolder()
        try FileManager.default.moveItem(at: partial, to: finished)
        return InstalledModel.File(path: file.path, bytes: file.bytes, sha256: digests.sha256)
      }
      try partial.removeIfPresent()
    }
    throw FolioError(
      .corrupt, "\(file.path) from \(hub.host) does not match its published checksum, twice in a row.",
      next: "Nothing was installed. Try again later, or on another network.")
  }

  private func fetch(progress: @escaping @Sendable (Int) -> Void) async throws {
    if !partial.exists || partial.sizeOnDisk > file.bytes { try Data().write(to: partial) }
    var failures = 0
    var furthest = partial.sizeOnDisk
    while partial.sizeOnDisk < file.bytes {
      do {
        try await requestRest(progress: progress)
      } catch {
        // A long download on a poor line may break many times. It goes on for as long as it gains ground.
        failures = partial.sizeOnDisk > furthest ? 1 : failures + 1
        furthest = max(furthest, partial.sizeOnDisk)
        do {
          try await hub.transport.retries.pause(after: error, failures: failures)
        } catch let refusal as HTTPRefusal {
          throw hub.explain(refusal, repository: snapshot.repository)
        }
      }
    }
  }

  private func requestRest(progress: @escaping @Sendable (Int) -> Void) async throws {
    var request = try hub.request(for: file, in: snapshot)
    #if os(iOS)
      // Where that is refused, the request below either succeeds or explains why not.
      if partial.sizeOnDisk == 0, file.bytes > 1 << 25 {
        try await hub.transport.downloadInBackground(request, to: partial, progress: progress)
        if partial.sizeOnDisk >= file.bytes { return }
      }
    #endif
    request.headers["Accept-Encoding"] = "identity"
    let offset = partial.sizeOnDisk
    if offset > 0 { request.headers["Range"] = "bytes=\(offset)-" }
    let writer = try PartialFile(partial, offset: offset, fullSize: file.bytes, progress: progress)
    try await hub.transport.send(request, to: writer)
    guard partial.sizeOnDisk == file.bytes else {
      throw FolioError(
        .connectionLost, "The download of \(file.path) was cut short.", next: "Try again: it resumes where it stopped.")
    }
  }
}

/// Writes a reply straight to disk, so that memory does not grow with the file.
private final class PartialFile: BodyReceiver {
  private let handle: FileHandle
  private let fullSize: Int
  private let position: Locked<(written: Int, reported: Int)>
  private let progress: @Sendable (Int) -> Void

  init(_ url: URL, offset: Int, fullSize: Int, progress: @escaping @Sendable (Int) -> Void) throws {
    handle = try FileHandle(forWritingTo: url)
    position = Locked((offset, offset))
    self.fullSize = fullSize
    self.progress = progress
  }

  func begin(_ head: HTTPHead) throws {
    try position.withLock { position in
      // A server without Range support answers 200, with the whole file.
      if head.status != 206 { position = (0, 0) }
      try handle.truncate(atOffset: UInt64(position.written))
      progress(position.written)
    }
  }

  func receive(_ data: Data) throws {
    try position.withLock { position in
      guard position.written + data.count <= fullSize else {
        try handle.truncate(atOffset: 0)
        throw FolioError(.connectionLost, "The server sent more than the file holds.", next: "Try again later.")
      }
      try handle.write(contentsOf: data)
      position.written += data.count
      guard position.written - position.reported >= 1 << 19 || position.written == fullSize else { return }
      position.reported = position.written
      progress(position.written)
    }
  }
}
