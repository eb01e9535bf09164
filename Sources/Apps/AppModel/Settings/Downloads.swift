import FolioCore
import FolioHTTP
import FolioKit
import Observation

/// Model downloads. One that the person has not paused is taken up again after a launch or a lost signal.
/// On a metered network each waits, unless the person says otherwise.
@MainActor @Observable
public final class Downloads {
  /// One download.
  public struct Job: Identifiable {
    /// What is being installed.
    public let id: String
    /// The model's name, once it is known.
    public internal(set) var name: String
    /// Why it stopped.
    public internal(set) var problem: Problem?
    /// Whether it waits for a network that is not metered.
    public internal(set) var isWaiting: Bool = false
    var task: Task<Void, Never>?
  }

  /// The job whose task this is.
  @TaskLocal private static var source: String?
  /// By source, the names of models that the person agreed to and has not paused.
  private static let wanted: Setting<[String: String]> = Setting("app.downloads", default: [:], help: "Unfinished.")

  /// Those that are running or have failed.
  public private(set) var jobs: [Job] = []

  private var reports: [String: DownloadProgress] = [:]
  @ObservationIgnored private var agreed: Set<String> = []
  @ObservationIgnored private var isMetered: Bool = false
  /// The sources that the person wants even so.
  @ObservationIgnored private var urgent: Set<String> = []
  @ObservationIgnored var folio: Folio?
  @ObservationIgnored var onEnd: () async -> Void = {}
  private let dialogs: Dialogs

  init(dialogs: Dialogs) { self.dialogs = dialogs }

  /// A download that the engine started for itself, such as the encoder for another language.
  public var other: DownloadProgress? {
    reports.values.first { report in report.fraction < 1 && !jobs.contains { $0.name == report.model } }
  }

  /// How far a download has come.
  public func progress(of job: Job) -> DownloadProgress? { reports[job.name] }

  /// Pauses a download, or puts a failed one aside. What was fetched is kept.
  public func pause(_ job: Job) async {
    await dialogs.attempt { try folio?.settings.file.update(Self.wanted) { $0[job.id] = nil } }
    if let index = jobs.firstIndex(where: { $0.id == job.id }) { jobs[index].isWaiting = false }
    urgent.remove(job.id)
    let task = jobs.first { $0.id == job.id }?.task
    task?.cancel()
    await task?.value
    (jobs, reports[job.name]) = (jobs.filter { $0.id != job.id }, nil)
    await onEnd()
  }

  /// Tries a failed download again.
  public func retry(_ job: Job) { start(job.id, name: job.name) }

  /// Goes on with a waiting download over the metered network.
  public func useMeteredNetwork(for job: Job) {
    urgent.insert(job.id)
    retry(job)
  }

  func setMetered(_ isMetered: Bool) {
    self.isMetered = isMetered
    for index in jobs.indices where jobs[index].task != nil && mustWait(jobs[index].id) {
      jobs[index].isWaiting = true
      jobs[index].task?.cancel()
    }
    for job in jobs where job.isWaiting && !mustWait(job.id) { retry(job) }
  }

  var handlers: ModelHandlers {
    ModelHandlers(
      consent: { [weak self] in await self?.consent(to: $0) ?? false },
      progress: { [weak self] report in Task { @MainActor in self?.reports[report.model] = report } },
      notice: { [dialogs] text in Task { @MainActor in dialogs.notice = text } })
  }

  /// `isAgreed` when the screen has already shown this model's name and size.
  func start(_ source: String, name: String, isAgreed: Bool = false, access: FileAccess? = nil) {
    guard let folio, !jobs.contains(where: { $0.id == source && $0.task != nil }) else { return }
    if isAgreed { agree(to: name, from: source) }
    guard !mustWait(source) else {
      jobs = jobs.filter { $0.id != source } + [Job(id: source, name: name, isWaiting: true)]
      return
    }
    let task = Task {
      var problem: Problem?
      do {
        try await Self.$source.withValue(source) { try await install(source, in: folio) }
        try folio.settings.file.update(Self.wanted) { $0[source] = nil }
      } catch {
        problem = Problem(error)
      }
      withExtendedLifetime(access) {}
      guard let index = jobs.firstIndex(where: { $0.id == source }) else { return }
      reports[jobs[index].name] = nil
      if problem == nil { agreed.remove(jobs[index].name) }
      if problem != nil, jobs[index].isWaiting {
        jobs[index].task = nil
        retry(jobs[index])
      } else if problem?.wasChosen == false {
        (jobs[index].problem, jobs[index].task) = (problem, nil)
      } else {
        urgent.remove(source)
        jobs.remove(at: index)
      }
      await onEnd()
    }
    jobs = jobs.filter { $0.id != source } + [Job(id: source, name: name, task: task)]
  }

  func resumeInterrupted() async {
    await dialogs.attempt {
      guard let settings = folio?.settings, try !settings.file.value(.offline) else { return }
      for (source, name) in try settings.file.value(Self.wanted) { start(source, name: name, isAgreed: true) }
    }
  }

  func pauseAll() async { for job in jobs { await pause(job) } }

  /// A path is a file on this device.
  private func mustWait(_ source: String) -> Bool { isMetered && !source.hasPrefix("/") && !urgent.contains(source) }

  private func install(_ source: String, in folio: Folio) async throws {
    #if os(iOS)
      // The system goes on with it while the app is suspended, and cannot see the network change.
      _ = try await BackgroundDownloads.$allowsMeteredNetworks.withValue(urgent.contains(source)) {
        try await folio.models.install(source)
      }
    #else
      try await folio.models.install(source)
    #endif
  }

  private func consent(to request: ConsentRequest) async -> Bool {
    guard request.kind == .download else {
      return await dialogs.confirm(localized("Use \(request.subject)?"), request.message, action: localized("Allow"))
    }
    if let index = jobs.firstIndex(where: { $0.id == Self.source }) { jobs[index].name = request.subject }
    if Self.source != nil, agreed.contains(request.subject) { return true }
    guard
      await dialogs.confirm(localized("Download \(request.subject)?"), request.message, action: localized("Download"))
    else {
      return false
    }
    if let source = Self.source { agree(to: request.subject, from: source) }
    return true
  }

  private func agree(to name: String, from source: String) {
    agreed.insert(name)
    do { try folio?.settings.file.update(Self.wanted) { $0[source] = name } } catch { dialogs.show(Problem(error)) }
  }
}
