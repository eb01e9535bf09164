import Foundation

/// Writes that leave the old content or the new, whenever the process or the power stops.
package enum AtomicFile {
  /// Replaces the file with one that only its owner can read, making its folder if need be.
  package static func write(_ data: Data, to url: URL) throws {
    try makePrivateFolder(url.deletingLastPathComponent())
    try replace(url) { try $0.write(contentsOf: data) }
  }

  /// Makes a file, readable only by its owner, where a person asked for one. It never replaces one.
  package static func create(_ url: URL, _ fill: (FileHandle) throws -> Void) throws {
    var status = stat()
    guard lstat(url.path, &status) != 0 else { throw CocoaError.numbered(EEXIST, at: url) }
    try replace(url, fill)
  }

  private static func replace(_ url: URL, _ fill: (FileHandle) throws -> Void) throws {
    let draft = url.deletingLastPathComponent().appendingPathComponent(draftPrefix(of: url) + UUID().uuidString)
    let descriptor = open(draft.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw CocoaError.last(at: url) }
    defer { close(descriptor) }
    do {
      try fill(FileHandle(fileDescriptor: descriptor))
      guard fsync(descriptor) == 0 else { throw CocoaError.last(at: url) }
      #if canImport(Darwin)
        // There, fsync leaves the data in the drive's cache. Not every file system can do more.
        _ = fcntl(descriptor, F_BARRIERFSYNC)
      #endif
      try move(draft, to: url)
    } catch {
      unlink(draft.path)
      throw error
    }
  }

  /// Renames within one volume, replacing the destination, and waits until the disk has the new name.
  package static func move(_ source: URL, to destination: URL) throws {
    guard rename(source.path, destination.path) == 0 else { throw CocoaError.last(at: destination) }
    let folder = open(destination.deletingLastPathComponent().path, O_RDONLY | O_CLOEXEC)
    guard folder >= 0 else { return }
    fsync(folder)
    #if canImport(Darwin)
      _ = fcntl(folder, F_FULLFSYNC)
    #endif
    close(folder)
  }

  /// The file's content, or nil when there is no such file.
  package static func read(_ url: URL) throws -> Data? {
    let descriptor = open(url.path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else {
      if errno == ENOENT { return nil }
      throw CocoaError.last(at: url)
    }
    defer { close(descriptor) }
    return try FileHandle(fileDescriptor: descriptor).readToEnd() ?? Data()
  }

  /// Deletes a file. One that is already gone is no failure.
  package static func remove(_ url: URL) throws {
    guard unlink(url.path) == 0 || errno == ENOENT else { throw CocoaError.last(at: url) }
  }

  /// What writes to this file left behind when their process died.
  package static func drafts(of url: URL) throws -> [URL] {
    let folder = url.deletingLastPathComponent()
    guard FileManager.default.fileExists(atPath: folder.path) else { return [] }
    return try FileManager.default.contentsOfDirectory(atPath: folder.path).filter {
      $0.hasPrefix(draftPrefix(of: url))
    }
    .map(folder.appendingPathComponent)
  }

  package static func removeDrafts(of url: URL) throws {
    for draft in try drafts(of: url) { try remove(draft) }
  }

  /// Short enough that the whole stays within a file system's 255 bytes.
  private static func draftPrefix(of url: URL) -> String {
    ".\(String(url.lastPathComponent.unicodeScalars.prefix(50))).draft-"
  }

  package static func makePrivateFolder(_ url: URL) throws {
    try FileManager.default.createDirectory(
      at: url, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
  }
}

extension CocoaError {
  /// The failure of the last system call, with a message that names the file. On Linux a `POSIXError` would lose it.
  static func last(at url: URL) -> CocoaError { numbered(errno, at: url) }

  static func numbered(_ number: Int32, at url: URL) -> CocoaError {
    let message = "\(url.path): \(String(cString: strerror(number)))."
    return CocoaError(
      number == ENOSPC ? .fileWriteOutOfSpace : .fileWriteUnknown, userInfo: [NSLocalizedDescriptionKey: message])
  }
}
