import Foundation

/// Names the process that holds a lock, for whoever has to wait for it.
package enum LockHolder {
  /// Only a courtesy, so a failure, as on a full disk, is none of the holder's concern.
  package static func record(in url: URL) {
    let descriptor = open(url.path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { return }
    defer { close(descriptor) }
    let id = String(getpid())
    _ = write(descriptor, id, id.utf8.count)
  }

  /// What to tell the person. `work` is what the holder does, such as "writing to the library". Nil when the holder
  /// is this process, whose own progress shows.
  package static func waitingNotice(recordedIn url: URL, work: String) -> String? {
    let id = text(of: url.path).flatMap { Int32($0) }
    guard id != getpid() else { return nil }
    guard let id else { return "Waiting for another process, which is \(work)." }
    // Linux alone has these files. In the first, the state follows the program's name.
    let isStopped = text(of: "/proc/\(id)/stat")?.split(separator: ") ").last?.hasPrefix("T") == true
    let words = (text(of: "/proc/\(id)/cmdline") ?? "").split(separator: "\0").prefix(2)
    let command = words.compactMap { $0.split(separator: "/").last }.joined(separator: " ")
    return "Waiting for process \(id)\(command.isEmpty ? "" : " (\(command))"), which is \(work)."
      + (isStopped ? " It is suspended, as by Ctrl-Z: let it go on, or end it." : "")
  }

  private static func text(of path: String) -> String? {
    (try? AtomicFile.read(URL(fileURLWithPath: path))).map { String(decoding: $0, as: UTF8.self) }
  }
}
