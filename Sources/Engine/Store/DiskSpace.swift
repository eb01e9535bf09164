import FolioCore
import FolioValues
import Foundation

/// The room on the libraries' disk. Even reading and deleting have to write, so a small file holds some back.
struct DiskSpace: Sendable {
  private static let reserveSize: Int = 2 << 20
  /// What adding leaves free, for settings, history and the log's index.
  private static let margin: Int = 512 << 10

  /// Twice the log's index, which SQLite needs even to read.
  private static let blockSize: Int = 64 << 10

  let folder: URL

  private var reserve: URL { folder.appendingPathComponent("reserve", isDirectory: false) }

  /// Where the system cannot say, writes are simply tried.
  var free: Int {
    var volume = statvfs()
    guard statvfs(folder.path, &volume) == 0, volume.f_blocks > 0 else { return .max }
    let (bytes, overflowed) = Int(clamping: volume.f_bavail).multipliedReportingOverflow(by: Int(volume.f_frsize))
    return overflowed ? .max : bytes
  }

  var isTight: Bool { free < 4 * Self.reserveSize }

  func require(_ bytes: Int) throws {
    let (needed, free) = (max(bytes, 0) + Self.margin, free)
    guard free < needed else { return }
    throw FolioError(
      .noSpace, "The disk is full: this needs \(needed.asFileSize), and \(free.asFileSize) is free.",
      next: "Free some space, or remove a document, and try again.")
  }

  /// Tops the reserve up, as far as there is room.
  func fillReserve() {
    let descriptor = open(reserve.path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { return }
    defer { close(descriptor) }
    // Random, so that a disk that compresses cannot shrink it.
    lazy var block = (0..<Self.blockSize / 8).map { _ in UInt64.random(in: 0 ... .max) }
    while Self.size(of: reserve) < Self.reserveSize, write(descriptor, block, Self.blockSize) == Self.blockSize {}
  }

  func spendReserveIfNeeded() throws { if free < Self.reserveSize { try removeReserve() } }

  func removeReserve() throws { try AtomicFile.remove(reserve) }

  func makeRoomForLogIndex() {
    if free < Self.blockSize { truncate(reserve.path, off_t(max(Self.size(of: reserve) - Self.blockSize, 0))) }
  }

  /// Zero for a file that is not there.
  static func size(of file: URL) -> Int {
    var status = stat()
    return stat(file.path, &status) == 0 ? Int(status.st_size) : 0
  }
}
