import FolioCore
import FolioKit
import Foundation
import Observation

/// The root of the app: launch, first run, and the system's signals.
@MainActor @Observable
public final class AppState {
  /// Every alert.
  public let dialogs: Dialogs = Dialogs()
  /// The optional lock.
  public let lock: AppLock
  /// Nil until Folio has opened, and while it is being erased.
  public private(set) var session: Session?
  /// How the launch went.
  public private(set) var loading: Loading = .pending
  /// True until the person has passed the first-run screen.
  public private(set) var isWelcoming: Bool = false

  let surroundings: Surroundings
  @ObservationIgnored private var launch: Task<Void, Never>?
  @ObservationIgnored private var conditions: DeviceConditions = DeviceConditions()
  @ObservationIgnored private var isNetworkMetered: Bool = false

  /// Opens nothing until `start`.
  public init(_ surroundings: Surroundings) {
    self.surroundings = surroundings
    lock = AppLock(surroundings, dialogs: dialogs)
  }

  /// Opens Folio, once, however many windows and background tasks ask. After a failure it tries again.
  public func start() async {
    if launch == nil || loading.problem != nil {
      loading = .pending
      launch = Task { loading = await loading.after(open) }
    }
    await launch?.value
  }

  /// Leaves the first-run screen, which has shown the model and its size: `downloading` is the person's consent.
  public func finishWelcome(downloading: Bool) async {
    guard let session else { return }
    await dialogs.attempt { try session.folio.settings.file.set(.wasWelcomed, to: true) }
    isWelcoming = false
    if downloading { session.models.installRecommended() }
  }

  /// Leaves the first-run screen with Apple's own model as the one that writes.
  public func finishWelcomeWithSystemModel() async {
    if await session?.models.useSystemModel() == true { await finishWelcome(downloading: false) }
  }

  /// The device has moved to or from a network that is paid for by the byte, or is in Low Data Mode.
  public func report(isNetworkMetered: Bool) {
    self.isNetworkMetered = isNetworkMetered
    session?.models.downloads.setMetered(isNetworkMetered)
  }

  /// Heat, power or memory has changed.
  public func report(conditions: DeviceConditions) {
    self.conditions = conditions
    session?.apply(conditions)
  }

  /// Deletes all libraries, keys, files, settings and models, and starts afresh.
  public func eraseEverything() async {
    let message = localized(
      "Every library, note, chat, key and model on this device goes, with any copies of its keys in iCloud Keychain. This cannot be undone."
    )
    guard let old = session,
      await dialogs.confirmDeletion(localized("Delete everything?"), message, action: localized("Delete Everything"))
    else { return }
    (session, loading) = (nil, .pending)
    await old.close()
    await old.libraries.keys.forget(library: nil) { [surroundings] in
      try await old.folio.erase()
      for model in try old.folio.models.installed() { try await old.folio.models.remove(model) }
      for download in try old.folio.models.pausedDownloads() { try await old.folio.models.discard(download) }
      for file in try surroundings.waitingFiles() { try FileManager.default.removeItem(at: file) }
      try await surroundings.reminders?.replaceAll(with: [])
    }
    launch = nil
    await becomeActive()
  }

  private func open() async throws {
    let session = try Session(surroundings, dialogs: dialogs)
    try await offload { [surroundings, paths = session.folio.paths] _ in try surroundings.provision(paths) }
    isWelcoming = try !session.folio.settings.file.value(.wasWelcomed)
    let isNew = try await isWelcoming ? session.folio.libraries().isEmpty : false
    try lock.start(with: session.folio.settings.file)
    session.apply(conditions)
    await session.models.refresh()
    await session.libraries.openActive()
    if isNew { session.addExample() }
    session.models.downloads.setMetered(isNetworkMetered)
    self.session = session
  }
}

extension Setting<Bool> {
  fileprivate static let wasWelcomed: Self = Self("app.welcomed", default: false, help: "The first run is over.")
}
