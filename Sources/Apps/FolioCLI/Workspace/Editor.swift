import FolioCore
import FolioKit
import Foundation

extension Context {
  /// Waits for the person's editor. It is spawned directly, since `Process` would put it in a process group of its
  /// own, where it could not read the terminal.
  func openInEditor(_ url: URL) async throws {
    let editor = ["VISUAL", "EDITOR"].compactMap { environment[$0] }.first { !$0.isEmpty }
    guard let editor else { throw misuse("Give --text or --append, or set EDITOR. The file is \(url.path).") }
    // The variable may hold options, so a shell reads it. The path is passed beside it, and is never read as code.
    let words = ["/bin/sh", "-c", "\(editor) \"$1\"", "sh", url.path]
    let variables = environment.map { "\($0)=\($1)" }
    let succeeded = try await offload { _ in
      let (arguments, settings) = (words.map { strdup($0) } + [nil], variables.map { strdup($0) } + [nil])
      defer { for pointer in arguments + settings { free(pointer) } }
      #if canImport(Darwin)
        var attributes: posix_spawnattr_t?
      #else
        var attributes = posix_spawnattr_t()
      #endif
      // This thread blocks signals, and the editor needs them.
      var none = sigset_t()
      sigemptyset(&none)
      posix_spawnattr_init(&attributes)
      defer { posix_spawnattr_destroy(&attributes) }
      posix_spawnattr_setsigmask(&attributes, &none)
      posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
      var (child, status) = (pid_t(), Int32(-1))
      guard posix_spawn(&child, "/bin/sh", nil, &attributes, arguments, settings) == 0 else { return false }
      while waitpid(child, &status, 0) < 0, errno == EINTR {}
      return status == 0
    }
    guard succeeded else { throw FolioError(.failed, "\(editor) failed.", next: "Check VISUAL and EDITOR.") }
  }
}
