import FolioHTTP
import FolioKit

extension AppState {
  /// The app has come to the front.
  public func becomeActive() async {
    await start()
    Task { await lock.unlockOnArrival() }
    session?.libraries.current?.conversation.resume()
    await addWaitingFiles()
    await session?.catchUp()
    await session?.libraries.current?.refreshLinks()
  }

  /// A reminder's notification was tapped.
  public func showTasks() async {
    await start()
    session?.navigation.show(.files(.tasks))
  }

  /// Saves what is being edited, and frees the models.
  public func prepareToQuit() async {
    session?.stopAnswers()
    await session?.saveEdits()
    await session?.finishAnswers()
    report(conditions: DeviceConditions(isLowOnMemory: true))
  }

  /// The system is about to suspend the app, and refuses it the graphics processor from now on.
  public func leaveForeground() async {
    session?.leaveForeground()
    await session?.saveEdits()
    await session?.libraries.current?.sync.syncIfOn()
  }

  /// Waits for an answer or a summary that goes on in the background.
  public func finishAnswers() async { await session?.finishAnswers() }

  /// Whether any library has indexing to ask background time for.
  public var hasBackgroundWork: Bool { session?.libraries.hasWork == true }

  /// Indexes every library until all is done or the task is cancelled, which loses nothing.
  public func workInBackground() async {
    await start()
    await session?.libraries.findUnfinished()
    await session?.libraries.finishIndexing()
  }

  /// The system has woken the app for a download. `done` is called once the file is in its place.
  public func finishBackgroundDownloads(done: @escaping @MainActor @Sendable () -> Void) {
    #if os(iOS)
      BackgroundDownloads.shared.deliverEvents { Task { @MainActor in done() } }
    #else
      done()
    #endif
  }
}
