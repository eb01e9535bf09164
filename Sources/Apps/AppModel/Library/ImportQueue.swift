import FolioCore
import FolioKit
import FolioStore
import Foundation
import Observation

/// Adds files: first all of them by keywords, so that they can be asked at once, and then their vectors.
@MainActor @Observable
public final class ImportQueue {
  /// A file that could not be added.
  public struct Failure: Identifiable {
    /// Its path.
    public let id: String
    /// Its name.
    public let name: String
    /// Why, and what to do.
    public let problem: Problem
    /// Keeps the leave to read it, for a retry.
    let batch: [FileAccess]
  }

  private struct Batch {
    let urls: [URL]
    /// What the person chose, which may be the folders that hold `urls`.
    let sources: [FileAccess]
    var password: String?
  }

  /// The latest report on all the work.
  public private(set) var overall: IndexingProgress?
  /// The files that could not be added.
  public private(set) var failures: [Failure] = []

  private var reports: [Document.ID: IndexingProgress] = [:]
  private var worker: Task<Void, Never>?
  @ObservationIgnored private var batches: [Batch] = []
  @ObservationIgnored private var embedding: Task<Void, Never>?
  @ObservationIgnored private var wantsPass: Bool = false
  @ObservationIgnored private var isRefreshDue: Bool = false
  /// Whether the person asked for the work, and so may be asked about a download.
  @ObservationIgnored private var isAttended: Bool = false
  private let shelf: Shelf
  private let pending: PendingImports

  init(_ shelf: Shelf) {
    self.shelf = shelf
    pending = PendingImports(of: shelf.library, in: shelf.services.folio)
    do {
      batches = try [pending.load()].filter { !$0.isEmpty }.map { Batch(urls: $0.map(\.url), sources: $0) }
    } catch {
      shelf.services.dialogs.show(Problem(error))
    }
  }

  /// Whether anything is being added or indexed.
  public var isWorking: Bool { worker != nil }

  var hasWork: Bool { isWorking || !batches.isEmpty || shelf.documents.contains(where: Self.isWaiting) }

  /// How far the work on a document has come; nil when none is under way.
  public func progress(of document: Document) -> IndexingProgress? {
    Self.isWaiting(document) ? reports[document.id] : nil
  }

  /// Why a document could not be read.
  public func problem(of document: Document) -> Problem? { document.failure.map(Problem.init) }

  /// Whether there is work to pause.
  public func canPause(_ document: Document) -> Bool { isWorking && Self.isWaiting(document) }

  /// Whether the document is paused, has failed, or waits for vectors that nothing is making.
  public func canResume(_ document: Document) -> Bool {
    document.state == .paused || document.state == .failed || !isWorking && Self.isWaiting(document)
  }

  /// Stops the work on a document until it is resumed.
  public func pause(_ document: Document) async {
    // A pass that heat holds back would not see the pause until it went on.
    if batches.isEmpty { await suspend() }
    await shelf.change { try await $0.pause([document]) }
    carryOn()
  }

  /// Resumes a paused document, or tries a failed one again.
  public func resume(_ document: Document) async {
    var password: String?
    if document.failure?.code == .encrypted {
      password = await askPassword(for: document.name)
      guard password != nil else { return }
    }
    await shelf.change { library in
      let order = IndexingRequest(password: password, wantsVectors: document.isAskable)
      try await offload { _ in try library.file.queue([document.id], order: order) }
    }
    isAttended = true
    carryOn()
  }

  /// Tries a file again, with its password if it needs one.
  public func retry(_ failure: Failure) async {
    var password: String?
    if failure.problem.code == .encrypted {
      password = await askPassword(for: failure.name)
      guard password != nil else { return }
    }
    failures.removeAll { $0.id == failure.id }
    enqueue(Batch(urls: [URL(fileURLWithPath: failure.id)], sources: failure.batch, password: password))
  }

  /// Takes a failure off the list.
  public func dismiss(_ failure: Failure) {
    failures.removeAll { $0.id == failure.id }
    discardCopies(among: failure.batch)
  }

  /// An inbox is looked at again and again, so what is known of it already, or has just gone, is passed over.
  @discardableResult
  func add(_ files: [FileAccess]) -> Bool {
    let known = Set(
      (batches.flatMap(\.sources) + failures.flatMap(\.batch)).map { $0.url.resolvingSymlinksInPath().path })
    let fresh = files.filter {
      !shelf.services.surroundings.isInInbox($0.url)
        || $0.url.isPresent && !known.contains($0.url.resolvingSymlinksInPath().path)
    }
    if !fresh.isEmpty { enqueue(Batch(urls: fresh.map(\.url), sources: fresh)) }
    return !fresh.isEmpty
  }

  private func enqueue(_ batch: Batch) {
    batches.append(batch)
    remember()
    isAttended = true
    embedding?.cancel()
    carryOn()
  }

  /// Starts on whatever is unfinished, as after a launch.
  func carryOn() {
    wantsPass = true
    guard worker == nil else { return }
    worker = Task {
      while !Task.isCancelled, wantsPass || !batches.isEmpty {
        if batches.isEmpty { await finishQueued() } else { await addNextBatch() }
        await shelf.refresh()
      }
      (worker, overall, reports, isAttended) = (nil, nil, [:], false)
      // The app came back while this was stopping.
      if wantsPass { Task { carryOn() } }
    }
  }

  func finish() async { await worker?.value }

  /// Stops, and loses nothing: `carryOn` takes the work up again.
  func suspend() async {
    wantsPass = false
    worker?.cancel()
    embedding?.cancel()
    await finish()
  }

  func abandon() async {
    await suspend()
    batches = []
    remember()
  }

  private static func isWaiting(_ document: Document) -> Bool {
    !(document.isAskable && document.hasVectors) && document.state != .paused && document.state != .failed
  }

  private func addNextBatch() async {
    let (batch, files) = (batches[0], batches[0].sources)
    await shelf.services.dialogs.attempt {
      let options = AddOptions(isQuick: true, password: batch.password)
      let report = try await shelf.library.add(batch.urls, options: options, progress: follow)
      for failure in report.failed {
        let url = URL(fileURLWithPath: failure.file)
        failures.removeAll { $0.id == url.path }
        failures.append(
          Failure(id: url.path, name: url.lastPathComponent, problem: Problem(failure.error), batch: files))
      }
      if report.added.isEmpty, report.failed.isEmpty { shelf.services.dialogs.notice = report.skipped.first?.reason }
      discardCopies(among: files)
    }
    guard !Task.isCancelled else { return }
    batches.removeFirst()
    remember()
    wantsPass = true
  }

  private func finishQueued() async {
    wantsPass = false
    let (library, dialogs) = (shelf.library, shelf.services.dialogs)
    let task = Task {
      await Dialogs.$isUnattended.withValue(!isAttended) {
        await dialogs.attempt { try await library.resume(quick: true, unattended: true, progress: follow) }
        // English first: its encoder is bundled, and a declined download ends a run.
        for isEnglish in [true, false] where !Task.isCancelled {
          await dialogs.attempt {
            let waiting = try await library.unfinishedDocuments().filter {
              $0.isEnglish == isEnglish && $0.isAskable && $0.state != .paused && $0.state != .failed
            }
            if !waiting.isEmpty { try await library.resume(waiting, unattended: true, progress: follow) }
          }
        }
      }
    }
    embedding = task
    await task.value
  }

  private var follow: IndexingProgress.Handler {
    { [weak self] report in Task { @MainActor in await self?.note(report) } }
  }

  private func note(_ report: IndexingProgress) async {
    guard isWorking else { return }
    let isNews = report.finishedFiles != overall?.finishedFiles || reports[report.documentID]?.stage != report.stage
    (overall, reports[report.documentID]) = (report, report)
    guard isNews, !isRefreshDue else { return }
    // A folder of small files would otherwise list the library thousands of times.
    isRefreshDue = true
    try? await Task.sleep(for: .milliseconds(300))
    isRefreshDue = false
    if isWorking { await shelf.refresh() }
  }

  private func remember() {
    do { try pending.save(batches.flatMap(\.sources)) } catch { Trace.note("import: \(FolioError(error).cause)") }
  }

  /// An inbox's file is plain text on disk, so it goes as soon as no retry needs it.
  private func discardCopies(among files: [FileAccess]) {
    for url in files.map(\.url) where shelf.services.surroundings.isInInbox(url) && url.isPresent {
      guard !failures.contains(where: { ($0.id + "/").hasPrefix(url.path + "/") }) else { continue }
      do { try FileManager.default.removeItem(at: url) } catch { shelf.services.dialogs.show(Problem(error)) }
    }
  }

  private func askPassword(for name: String) async -> String? {
    await shelf.services.dialogs.secret(
      localized("“\(name)” is locked"), localized("Its password is kept in the library."), action: localized("Open"))
  }
}
