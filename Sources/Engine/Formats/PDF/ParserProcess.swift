#if os(Linux)
  import FolioValues
  import Foundation
  import PDFWire

  /// A running `folio-pdf`. It is killed when this goes, or when the thread that made it does.
  final class ParserProcess {
    /// How often a wait looks at the stop signal. Only these waits count as the parser's time, so that a laptop's
    /// sleep or a slow library does not.
    private static let tick: Duration = .milliseconds(50)

    /// The parser sees no tokens or passphrases: only what finds its libraries and fonts.
    private static let inherited: [String] = [
      "HOME", "LD_LIBRARY_PATH", "FONTCONFIG_FILE", "FONTCONFIG_PATH", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
      "XDG_DATA_HOME", "XDG_DATA_DIRS", "LLVM_PROFILE_FILE",
    ]

    /// poppler makes and frees thousands of small objects for each page, and glibc is to keep them for the next.
    /// Tesseract's threads gain less than a process for each core does.
    private static let tuning: [String] = [
      "GLIBC_TUNABLES=glibc.malloc.tcache_count=4096:glibc.malloc.trim_threshold=33554432", "OMP_THREAD_LIMIT=1",
    ]

    private let reading: Reading
    private let triedPassword: Bool
    private let socket: Int32
    private let isPicture: Bool
    private var process: pid_t?
    /// How long the result in hand has been waited for.
    private var waited: Duration = .zero
    /// A command waits until the file is open, or the process would take it for a range of the file.
    private var held: (kind: FrameKind, value: any Packable)?
    private var isOpen: Bool = false

    init(_ reading: Reading, password: String?, isPicture: Bool) throws {
      let path = try PDFHelperProgram.path()
      var ends: [Int32] = [0, 0]
      guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
        throw PDFHelperProgram.cannotStart(String(cString: strerror(errno)))
      }
      defer { close(ends[1]) }
      self.reading = reading
      self.isPicture = isPicture
      triedPassword = password != nil
      socket = ends[0]
      var timeout = timeval(tv_sec: 0, tv_usec: Int(Self.tick / .microseconds(1)))
      setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, socklen_t(MemoryLayout<timeval>.size))
      process = try Self.spawn(path, input: ends[1])
      try write(
        .open,
        OpenCommand(
          fileSize: reading.source.count, memoryLimit: reading.limits.parserMemory, password: password ?? "",
          isPicture: isPicture))
    }

    deinit {
      end()
      close(socket)
    }

    var hasEnded: Bool { process == nil }

    func send(_ kind: FrameKind, _ value: some Packable) throws {
      if isOpen { try write(kind, value) } else { held = (kind, value) }
    }

    /// Waits for the next result, and meanwhile serves the parts of the file that the parser asks for.
    func receive<Value: Packable>(_ expected: FrameKind) throws -> Value {
      while true {
        if let value: Value = try step(expected, patience: reading.limits.pageTime) { return value }
      }
    }

    /// Deals with one frame. Nil when it was not yet the result.
    func step<Value: Packable>(_ expected: FrameKind, patience: Duration) throws -> Value? {
      do {
        try check(waited, patience)
        let start = SuspendingClock.now
        var ticks = Duration.zero
        var frame = try Channel(descriptor: socket).receive {
          ticks += Self.tick
          try check(waited + ticks, patience)
        }
        waited += min(SuspendingClock.now - start, ticks + Self.tick)
        isOpen = isOpen || frame.kind == .opened
        switch frame.kind {
        case expected:
          waited = .zero
          return try frame.payload.value() as Value
        case .opened:
          if let (kind, value) = held.take() { try write(kind, value) }
        case .range:
          let range: RangeRequest = try frame.payload.value()
          try write(.bytes, reading.source.bytes(from: range.offset, upTo: min(range.length, RangeRequest.longest)))
        case .locked:
          throw FolioError.lockedPDF(triedPassword: triedPassword)
        default:
          throw isPicture ? FolioError.damagedPicture : FolioError.damagedPDF
        }
        return nil
      } catch is WireError {
        throw death()
      }
    }

    /// Waits until one of them has a frame, or has had its time.
    static func awaitAny(of processes: [ParserProcess], patience: Duration) throws -> Int {
      while true {
        try processes.first?.reading.stop.check()
        var sockets = processes.map { pollfd(fd: $0.socket, events: Int16(POLLIN), revents: 0) }
        let ready = poll(&sockets, nfds_t(sockets.count), Int32(tick / .milliseconds(1)))
        if ready == 0 { for process in processes { process.waited += tick } }
        if let index = processes.indices.first(where: { sockets[$0].revents != 0 || processes[$0].waited > patience }) {
          return index
        }
      }
    }

    private func write(_ kind: FrameKind, _ value: some Packable) throws {
      do { try Channel(descriptor: socket).send(kind, value) } catch { throw death() }
    }

    private func check(_ waited: Duration, _ patience: Duration) throws {
      try reading.stop.check()
      guard waited > patience else { return }
      end()
      throw FolioError(
        .timedOut, "A page of this file took more than \(patience.components.seconds) seconds to read.",
        next: "Print it to a new PDF and add that.")
    }

    @discardableResult
    private func end() -> Int32 {
      guard let process = process.take() else { return 0 }
      var status: Int32 = 0
      kill(process, SIGKILL)
      while waitpid(process, &status, 0) < 0 && errno == EINTR {}
      return status
    }

    private func death() -> FolioError {
      // The loader exits with 127 when a library is missing, which is no fault of the file.
      guard end() != 127 << 8 else { return PDFHelperProgram.cannotStart("a library that it needs is missing") }
      return .damaged("The parser crashed on this file, or ran out of its \(reading.limits.parserMemory >> 20) MB.")
    }

    private static func spawn(_ path: String, input: Int32) throws -> pid_t {
      var actions = posix_spawn_file_actions_t()
      posix_spawn_file_actions_init(&actions)
      defer { posix_spawn_file_actions_destroy(&actions) }
      posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)
      // poppler's complaints quote the file, so they go nowhere.
      for output in [STDOUT_FILENO, STDERR_FILENO] {
        posix_spawn_file_actions_addopen(&actions, output, "/dev/null", O_WRONLY, 0)
      }
      // In Folio's process group, Ctrl-C would kill the parser and look like a damaged file.
      var attributes = posix_spawnattr_t()
      posix_spawnattr_init(&attributes)
      defer { posix_spawnattr_destroy(&attributes) }
      posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETPGROUP))

      let environment = ProcessInfo.processInfo.environment
      let passed = inherited.compactMap { name in environment[name].map { "\(name)=\($0)" } }
      let variables = (passed + tuning).map { strdup($0) } + [nil]
      let arguments = [strdup(path), nil]
      defer { for text in variables + arguments { free(text) } }
      var process: pid_t = 0
      let failure = posix_spawn(&process, path, &actions, &attributes, arguments, variables)
      guard failure == 0 else { throw PDFHelperProgram.cannotStart(String(cString: strerror(failure))) }
      return process
    }
  }
#endif
