import FolioKit
import Foundation

/// Turns Ctrl-C and SIGTERM into cancellation, and ends the process if that takes too long.
final class Signals: @unchecked Sendable {
  /// Every write is a transaction, so leaving without waiting loses nothing.
  private static let patience: DispatchTimeInterval = .milliseconds(700)

  private let queue: DispatchQueue = DispatchQueue(label: "folio.signals", qos: .userInteractive)
  private var sources: [any DispatchSourceSignal] = []
  private var received: Int32?
  private var terminalMode: termios?

  init(interrupting interruption: Interruption) {
    var mode = termios()
    if tcgetattr(STDIN_FILENO, &mode) == 0 { terminalMode = mode }
    // A handler that does nothing, unlike SIG_IGN, is not passed on to the programs that Folio starts.
    signal(SIGPIPE) { _ in }
    signal(SIGXFSZ) { _ in }
    sources = [SIGINT, SIGTERM].map { number in
      signal(number) { _ in }
      let source = DispatchSource.makeSignalSource(signal: number, queue: queue)
      source.setEventHandler { [self] in
        guard number == SIGTERM || interruption.interrupt() else { return }
        interruption.stopAll()
        received = number
        queue.asyncAfter(deadline: .now() + Self.patience) { [self] in die(of: number) }
      }
      source.resume()
      return source
    }
  }

  /// Ends the process by the signal that stopped it, if any, so that a shell loop stops too.
  func exit(_ status: Int32) -> Never {
    if let number = queue.sync(execute: { received }) { die(of: number) }
    // Native libraries' exit handlers can crash while their threads still run, and Folio buffers no output.
    _exit(status)
  }

  private func die(of number: Int32) -> Never {
    if var terminalMode, tcgetpgrp(STDIN_FILENO) == getpgrp() { tcsetattr(STDIN_FILENO, TCSANOW, &terminalMode) }
    var only = sigset_t()
    sigemptyset(&only)
    sigaddset(&only, number)
    signal(number, SIG_DFL)
    pthread_sigmask(SIG_UNBLOCK, &only, nil)
    raise(number)
    _exit(128 + number)
  }
}
