#if os(iOS)
  import FolioValues
  import FolioCore
  import Foundation

  /// Downloads that the system carries on while the app is suspended, or has been ended. A task names its
  /// destination, so that a later launch can finish it.
  package final class BackgroundDownloads: NSObject, URLSessionDownloadDelegate, Sendable {
    private struct Waiter: Sendable {
      let taskIdentifier: Int
      let progress: @Sendable (Int) -> Void
      let continuation: CheckedContinuation<Void, any Error>
    }

    package static let shared: BackgroundDownloads = BackgroundDownloads()

    /// False has the system wait for a network that is not paid for by the byte, even while the app is suspended.
    @TaskLocal package static var allowsMeteredNetworks: Bool = true

    private let made: Locked<[Bool: URLSession]> = Locked([:])
    private let waiters: Locked<[String: Waiter]> = Locked([:])
    private let afterEvents: Locked<(@Sendable () -> Void)?> = Locked(nil)

    /// Connects to the system's session, and calls `done` once its news has been dealt with.
    package func deliverEvents(done: @escaping @Sendable () -> Void) {
      afterEvents.withLock { $0 = done }
      for isMetered in [true, false] { Self.$allowsMeteredNetworks.withValue(isMetered) { _ = session } }
    }

    /// Puts the whole reply at `destination`. After a refusal it leaves that as it was, and does not throw.
    func download(_ url: URL, to destination: URL, progress: @escaping @Sendable (Int) -> Void) async throws {
      // The container moves when the app is updated.
      let name = String(destination.path.trimmingPrefix(NSHomeDirectory()))
      let running = await session.allTasks.first { $0.taskDescription == name && $0.state == .running }
      // Connecting to the session brings the news of an earlier launch's task, which may have finished the file.
      let size = (try? FileManager.default.attributesOfItem(atPath: destination.path))?[.size] as? Int
      guard size ?? 0 == 0 else { return }
      let task = try running as? URLSessionDownloadTask ?? newTask(url, named: name)
      try await withTaskCancellationHandler {
        try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
          waiters.withLock {
            $0[name] = Waiter(taskIdentifier: task.taskIdentifier, progress: progress, continuation: continuation)
          }
          if task.state == .completed { finish(name, with: task.error) } else { task.resume() }
        }
      } onCancel: {
        task.cancel { _ in }
      }
      // If that news came late, this task is fetching what is already here.
      task.cancel()
    }

    private var session: URLSession {
      made.withLock { made in
        let isMetered = Self.allowsMeteredNetworks
        if let session = made[isMetered] { return session }
        let configuration = URLSessionConfiguration.background(
          withIdentifier: isMetered ? "folio.models" : "folio.models.unmetered")
        configuration.allowsExpensiveNetworkAccess = isMetered
        configuration.allowsConstrainedNetworkAccess = isMetered
        configuration.httpCookieStorage = nil
        configuration.urlCredentialStorage = nil
        let session = URLSession(configuration: configuration, delegate: self, delegateQueue: nil)
        made[isMetered] = session
        return session
      }
    }

    private static func file(_ name: String, ending: String = "") -> URL {
      URL(fileURLWithPath: NSHomeDirectory() + name + ending)
    }

    /// What resumes a download is used once, as the signed address in it expires.
    private func newTask(_ url: URL, named name: String) throws -> URLSessionDownloadTask {
      let resumeData = try AtomicFile.read(Self.file(name, ending: ".resume"))
      try AtomicFile.remove(Self.file(name, ending: ".resume"))
      let task = resumeData.map { session.downloadTask(withResumeData: $0) } ?? session.downloadTask(with: url)
      task.taskDescription = name
      return task
    }

    private func finish(_ name: String, with error: (any Error)?) {
      guard let waiter = waiters.withLock({ $0.removeValue(forKey: name) }) else { return }
      if let error { waiter.continuation.resume(throwing: error) } else { waiter.continuation.resume() }
    }

    package func urlSession(
      _ session: URLSession, downloadTask: URLSessionDownloadTask, didWriteData bytesWritten: Int64,
      totalBytesWritten: Int64, totalBytesExpectedToWrite: Int64
    ) {
      waiters.withLock { $0[downloadTask.taskDescription ?? ""] }?.progress(Int(totalBytesWritten))
    }

    package func urlSession(
      _ session: URLSession, downloadTask: URLSessionDownloadTask, didFinishDownloadingTo location: URL
    ) {
      let status = (downloadTask.response as? HTTPURLResponse)?.statusCode
      guard let name = downloadTask.taskDescription, status == 200 || status == 206 else { return }
      do {
        try AtomicFile.remove(Self.file(name))
        try FileManager.default.moveItem(at: location, to: Self.file(name))
      } catch {
        finish(name, with: error)
      }
    }

    package func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
      guard let name = task.taskDescription else { return }
      do {
        try (error as? URLError)?.downloadTaskResumeData?.write(to: Self.file(name, ending: ".resume"))
      } catch {
        Trace.note("The download will start again: \(FolioError(error).cause)")
      }
      // The failure of an earlier launch's task is not that of the one now awaited.
      guard error == nil || waiters.withLock({ $0[name]?.taskIdentifier }) == task.taskIdentifier else { return }
      finish(name, with: error)
    }

    package func urlSessionDidFinishEvents(forBackgroundURLSession session: URLSession) {
      let done = afterEvents.withLock { done in
        defer { done = nil }
        return done
      }
      done?()
    }
  }

  extension Transport {
    /// For a request with no key: the system follows redirects itself, and would not be told to drop one.
    package func downloadInBackground(
      _ request: HTTPRequest, to destination: URL, progress: @escaping @Sendable (Int) -> Void
    ) async throws {
      guard request.credentials.isEmpty, destination.path.hasPrefix(NSHomeDirectory()) else { return }
      try checkAllowed(request)
      do {
        try await BackgroundDownloads.shared.download(request.url, to: destination, progress: progress)
      } catch let error as URLError {
        try Task.checkCancellation()
        throw FolioError.network(error, url: request.url, afterHead: true)
      }
    }
  }
#endif
