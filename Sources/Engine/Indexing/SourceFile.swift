import FolioCore
import FolioFormats
import FolioSecrets
import FolioStore
import FolioText
import FolioValues
import Foundation

/// A person's file, open for copying. It is read twice: for its hash, which may show that the library has it, and
/// then for its bytes.
final class SourceFile: Sendable {
  let size: Int
  private let path: SourcePath
  let handle: FileHandle
  /// What a linked file must still be like.
  private let stamp: FileStamp?

  /// Refuses at once what can be refused without copying it.
  init(_ path: SourcePath, limits: ReadingLimits, order: IndexingRequest) throws {
    let descriptor = try path.openForReading()
    handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      throw FolioError(.unsupported, "It is a pipe or a device, not a file.", next: "Save it as a file, and add that.")
    }
    (self.path, stamp) = (path, order.stamp)
    size = Int(clamping: status.st_size)
    guard size > 0 else {
      throw FolioError(.noText, "The file is empty.", next: "Check that it was saved or downloaded whole.")
    }
    let head = try bytes(from: 0, upTo: DocumentReader.headLength)
    let encoding = order.encoding.flatMap(TextEncoding.init(label:))
    try DocumentReader(limits: limits).admit(size: size, head: head, encoding: encoding)
    if order.replaces != nil { try checkWhole(startingWith: head, modified: FileStamp(status).modified) }
  }

  func arrival(stop: StopSignal) throws -> Arrival {
    let hasher = try SHA256Hasher()
    for offset in stride(from: 0, to: size, by: StoredOriginal.partSize) {
      try stop.check()
      try hasher.update(bytes(from: offset, upTo: StoredOriginal.partSize))
    }
    if let stamp, try FileStamp(path.status()).version != stamp.version { throw Self.stillWritten }
    return Arrival(name: path.name, origin: path.absolute, size: size, hash: try hasher.finish())
  }

  func copy(_ arrival: Arrival, to file: LibraryFile, order: IndexingRequest, stop: StopSignal, progress: (Int) -> Void)
    throws
    -> LibraryFile.CopyResult
  {
    let hasher = try SHA256Hasher()
    var offset = 0
    return try file.copy(arrival, order: order) {
      try stop.check()
      progress(offset)
      guard offset < size else {
        guard try hasher.finish().hasPrefix(arrival.id) else { throw Self.changed }
        return nil
      }
      let part = try bytes(from: offset, upTo: StoredOriginal.partSize)
      try hasher.update(part)
      offset += part.count
      return part
    }
  }

  private static let changed: FolioError = FolioError(
    .unreadable, "The file changed while it was being copied.", next: "Add it again once it has been written.")

  func bytes(from offset: Int, upTo limit: Int) throws -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: min(limit, size - offset))
    var filled = 0
    while filled < bytes.count {
      let count = bytes[filled...].withUnsafeMutableBytes {
        pread(handle.fileDescriptor, $0.baseAddress, $0.count, off_t(offset + filled))
      }
      if count == 0 { throw Self.changed }
      if count < 0, errno != EINTR { throw path.lastFailure() }
      filled += max(count, 0)
    }
    return bytes
  }
}
