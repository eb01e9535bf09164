import FolioCore
import FolioValues
import Foundation

#if os(macOS)
  import CoreServices
#endif

/// Waits for the system to say that something has changed in some folders. What it was is for a refresh to find.
final class FolderWatcher: Sendable {
  /// No event tells of a disk that is mounted, a change on a network share, or a link made by another process.
  private static let longestWait: Duration = .seconds(60)
  /// A save is several events, and a checkout thousands.
  private static let gathering: Duration = .milliseconds(300)
  private static let stepInMilliseconds: Int32 = 100

  /// Blocks.
  func wait(stop: StopSignal) throws {
    var deadline = ContinuousClock.now + Self.longestWait
    while ContinuousClock.now < deadline {
      try stop.check()
      if takeEvents() { deadline = min(deadline, .now + Self.gathering) }
    }
  }

  private static func refusal(_ cause: String, next: String = "Refresh without watching.") -> FolioError {
    FolioError(.failed, "The folders cannot be watched: \(cause).", next: next)
  }

  #if os(Linux)
    private let descriptor: Int32
    private let watches: Locked<Set<Int32>> = Locked([])

    init() throws {
      descriptor = inotify_init1(O_CLOEXEC | O_NONBLOCK)
      guard descriptor >= 0 else { throw Self.refusal(String(cString: strerror(errno)).lowercased()) }
    }

    deinit { close(descriptor) }

    /// Watches these folders and no others. True if any is new.
    func watch(_ folders: [SourcePath]) throws -> Bool {
      let events = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_ATTRIB | IN_MOVE_SELF
      var current: Set<Int32> = []
      for folder in folders {
        let watch = inotify_add_watch(descriptor, folder.cString, UInt32(events))
        if watch >= 0 {
          current.insert(watch)
        } else if errno == ENOSPC {
          throw Self.refusal("they are more than the system allows", next: "Raise fs.inotify.max_user_watches.")
        }
      }
      return watches.withLock { watches in
        for watch in watches.subtracting(current) { inotify_rm_watch(descriptor, watch) }
        defer { watches = current }
        return !current.isSubset(of: watches)
      }
    }

    private func takeEvents() -> Bool {
      var waiting = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
      guard poll(&waiting, 1, Self.stepInMilliseconds) > 0 else { return false }
      var buffer = [UInt8](repeating: 0, count: 1 << 16)
      return read(descriptor, &buffer, buffer.count) > 0
    }
  #elseif os(macOS)
    private let queue: DispatchQueue = DispatchQueue(label: "folio.watch")
    private let arrived: Locked<Bool> = Locked(false)
    private let current: Locked<(paths: [String], stream: FSEventStreamRef?)> = Locked(([], nil))

    init() throws {}

    deinit { current.withLock { end($0.stream) } }

    /// Watches these folders and no others. True if any is new.
    func watch(_ folders: [SourcePath]) throws -> Bool {
      // A stream covers all that is below its paths, and the folder that holds a link may be a busy home folder.
      let all = Set(folders.map(\.absolute))
      let tops = all.filter { !all.contains(SourcePath($0).parent.absolute) }
      let holders = Set(all.map { SourcePath($0).parent.absolute })
      let paths = all.filter {
        tops.contains($0) ? !holders.contains($0) : tops.contains(SourcePath($0).parent.absolute)
      }
      .sorted()
      return try current.withLock { current in
        guard paths != current.paths else { return false }
        end(current.stream)
        current = (paths, nil)
        guard !paths.isEmpty else { return false }
        var context = FSEventStreamContext()
        context.info = Unmanaged.passUnretained(arrived).toOpaque()
        let callback: FSEventStreamCallback = { _, info, _, _, _, _ in
          if let info { Unmanaged<Locked<Bool>>.fromOpaque(info).takeUnretainedValue().withLock { $0 = true } }
        }
        guard
          let stream = FSEventStreamCreate(
            nil, callback, &context, paths as CFArray, FSEventStreamEventId(kFSEventStreamEventIdSinceNow), 0.1,
            FSEventStreamCreateFlags(kFSEventStreamCreateFlagWatchRoot))
        else { throw Self.refusal("the system refused") }
        FSEventStreamSetDispatchQueue(stream, queue)
        current.stream = stream
        guard FSEventStreamStart(stream) else { throw Self.refusal("the system refused") }
        return true
      }
    }

    private func takeEvents() -> Bool {
      poll(nil, 0, Self.stepInMilliseconds)
      return arrived.withLock { arrived in
        defer { arrived = false }
        return arrived
      }
    }

    private func end(_ stream: FSEventStreamRef?) {
      guard let stream else { return }
      queue.sync {
        FSEventStreamStop(stream)
        FSEventStreamInvalidate(stream)
        FSEventStreamRelease(stream)
      }
    }
  #else
    init() throws { throw Self.refusal("this system has no file events") }

    func watch(_ folders: [SourcePath]) throws -> Bool { false }

    private func takeEvents() -> Bool { false }
  #endif
}
