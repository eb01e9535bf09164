import FolioValues
import Foundation

extension SourceFile {
  /// In seconds. Some programs keep a saved file open, and on a network share every file may seem to be.
  private static let longestPause: Double = 30

  static let stillWritten: FolioError = FolioError(
    .unreadable, "The file is still being written.", next: "Refresh again once it has been saved.")

  /// A new edition replaces a good one, so it must not be the first half of a file. An archive that is cut short does
  /// not open. But the PDF reader makes what it can of one, and text shows nothing.
  func checkWhole(startingWith head: [UInt8], modified: Int) throws {
    if head.starts(with: "%PDF-".utf8) {
      guard try bytes(from: max(size - 1024, 0), upTo: 1024).firstRange(of: "%%EOF".utf8) == nil else { return }
      throw FolioError(.corrupt, "The PDF lacks its end.", next: "Check that it was saved or downloaded whole.")
    }
    let isRecent = abs(Date().timeIntervalSince1970 - Double(modified) / 1e9) < Self.longestPause
    if isRecent, !head.starts(with: "PK".utf8), isOpenForWriting { throw Self.stillWritten }
  }

  private var isOpenForWriting: Bool {
    #if os(Linux)
      // The kernel refuses a read lease on such a file. Swift does not import F_SETSIG and F_SETLEASE. Should a writer
      // come while the lease is held, the signal must be one that is ignored.
      let (setSignal, setLease, descriptor): (Int32, Int32, Int32) = (10, 1024, handle.fileDescriptor)
      guard fcntl(descriptor, setSignal, SIGURG) == 0 else { return false }
      guard fcntl(descriptor, setLease, F_RDLCK) == 0 else { return errno == EAGAIN }
      _ = fcntl(descriptor, setLease, F_UNLCK)
    #endif
    return false
  }
}
