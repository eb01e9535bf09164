import FolioCore
import FolioKit
import Foundation

/// Where a command reads and writes. Tests supply their own.
struct Streams: Sendable {
  struct Output: Sendable {
    /// The terminal's width, or nil for a pipe or a file.
    let columns: @Sendable () -> Int?
    let write: @Sendable (String) throws -> Void
  }

  let output: Output
  let error: Output
  /// True when a person is there to answer.
  let isInteractive: Bool
  /// Blocks for a line, and gives nil at the end of input.
  let readLine: @Sendable (_ hidden: Bool) -> String?
  /// Blocks until `readLine` would not, or the signal stops it. A read left waiting would take the next message.
  var awaitLine: @Sendable (StopSignal) -> Void = { _ in }

  static let standard: Streams = Streams(
    output: Output(descriptor: STDOUT_FILENO), error: Output(descriptor: STDERR_FILENO),
    isInteractive: isatty(STDIN_FILENO) == 1 && isatty(STDERR_FILENO) == 1,
    readLine: { hidden in
      var mode = termios()
      guard hidden, tcgetattr(STDIN_FILENO, &mode) == 0 else { return Swift.readLine() }
      var quiet = mode
      quiet.c_lflag = (quiet.c_lflag & ~tcflag_t(ECHO)) | tcflag_t(ECHONL)
      tcsetattr(STDIN_FILENO, TCSANOW, &quiet)
      defer { tcsetattr(STDIN_FILENO, TCSANOW, &mode) }
      return Swift.readLine()
    },
    awaitLine: { signal in
      // A terminal hands over one line at a time. From a pipe, the next may be in the buffer already.
      var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
      while isatty(STDIN_FILENO) == 1, !signal.isStopped, poll(&input, 1, 50) <= 0 {}
    })
}

extension Streams.Output {
  init(descriptor: Int32) {
    self.init(
      columns: {
        var size = winsize()
        guard isatty(descriptor) == 1 else { return nil }
        return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : 80
      }, write: { try writeAll(Array($0.utf8)[...], to: descriptor) })
  }
}

private func writeAll(_ bytes: ArraySlice<UInt8>, to descriptor: Int32) throws {
  var rest = bytes
  while !rest.isEmpty {
    let count = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
    if count >= 0 {
      rest = rest.dropFirst(count)
    } else if errno == EAGAIN {
      var waiting = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
      poll(&waiting, 1, -1)
    } else if errno != EINTR {
      throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO)
    }
  }
}
