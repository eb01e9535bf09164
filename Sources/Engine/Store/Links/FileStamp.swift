import Foundation

/// What the system says of a file without its being read.
package struct FileStamp: Sendable {
  package let device: Int
  package let inode: Int
  package let size: Int
  /// Nanoseconds since 1970. A program can set `modified` back, and not `changed`.
  package let modified: Int
  package let changed: Int

  /// Devices are numbered afresh when they are mounted, so theirs is no sign of a change.
  package var version: [Int] { [inode, size, modified, changed] }
}

extension FileStamp {
  package init(_ status: stat) {
    #if canImport(Darwin)
      let (modified, changed) = (status.st_mtimespec, status.st_ctimespec)
    #else
      let (modified, changed) = (status.st_mtim, status.st_ctim)
    #endif
    self.init(
      device: Int(truncatingIfNeeded: status.st_dev), inode: Int(truncatingIfNeeded: status.st_ino),
      size: Int(clamping: status.st_size), modified: modified.tv_sec &* 1_000_000_000 &+ modified.tv_nsec,
      changed: changed.tv_sec &* 1_000_000_000 &+ changed.tv_nsec)
  }
}
