import FolioCore
import FolioKit
import Observation

/// The list of libraries, and the one that is open.
@MainActor @Observable
public final class Libraries {
  /// Oldest first.
  public private(set) var all: [LibrarySummary] = []
  /// Nil when the active library cannot be opened; `loading` says why.
  public private(set) var current: OpenLibrary?
  /// How opening went.
  public private(set) var loading: Loading = .pending
  /// How reading the list went.
  public private(set) var listing: Loading = .pending
  /// How their keys reach a new device.
  public let keys: KeyBackup

  /// Called when what may be read has changed: another library, or less of this one.
  @ObservationIgnored var onScopeChange: (Library?) -> Void = { _ in }
  /// Called when a reading position has moved either way, in any library.
  @ObservationIgnored var onPositionChange: () async -> Void = {}
  /// Those opened so far. One that is out of sight goes on indexing.
  @ObservationIgnored private var opened: [String: OpenLibrary] = [:]
  private let openings: SerialQueue = SerialQueue()
  private let services: Services

  init(_ services: Services) {
    self.services = services
    keys = KeyBackup(services)
    keys.onImport = { [weak self] in await self?.openActive() }
  }

  /// The active library's name.
  public var activeName: String { all.first(where: \.isActive)?.name ?? "" }

  /// Reads the names and sizes again.
  public func refresh() async { listing = await listing.after { all = try await services.folio.libraries() } }

  /// Opens the active library.
  public func openActive() async { await openings.take { [self] in await showActive() } }

  private func showActive() async {
    await keys.exchange()
    loading = await loading.after {
      let library = try await services.folio.activeLibrary()
      // That may have made the first library.
      if !all.contains(where: { $0.id == library.id }) { await keys.exchange() }
      guard library.id != current?.id else { return }
      let open = self.open(library)
      await open.shelf.refresh()
      show(open)
      open.imports.carryOn()
    }
    if loading.problem != nil { show(nil) }
    await refresh()
  }

  /// Switches library. An answer under way is stopped, and nothing of the old library stays on screen.
  public func use(_ library: LibrarySummary) async {
    await change { try await $0.useLibrary(named: library.id) }
    await current?.sync.syncIfOn()
  }

  /// Asks for a name, makes the library and opens it.
  public func create() async {
    guard let name = await services.dialogs.text(localized("New Library"), action: localized("Create")) else { return }
    await change { try await $0.useLibrary(named: $0.createLibrary(named: name).id) }
  }

  /// Asks for a new name.
  public func rename(_ library: LibrarySummary) async {
    guard
      let name = await services.dialogs.text(
        localized("Rename Library"), startingWith: library.name, action: localized("Rename"))
    else {
      return
    }
    await change { try await $0.renameLibrary(named: library.id, to: name) }
  }

  /// Asks for the copy's name.
  public func duplicate(_ library: LibrarySummary) async {
    let name = await services.dialogs.text(
      localized("Duplicate Library"), startingWith: localized("\(library.name) copy"), action: localized("Duplicate"))
    guard let name else { return }
    await change { try await $0.duplicateLibrary(named: library.id, as: name) }
  }

  /// Deletes a library, once the person has confirmed.
  public func delete(_ library: LibrarySummary) async {
    let message =
      localized("Its documents, history and highlights (\(library.size.asFileSize)) go with it. This cannot be undone.")
    guard await services.dialogs.confirmDeletion(localized("Delete “\(library.name)”?"), message) else { return }
    if current?.id == library.id {
      loading = .pending
      show(nil)
    }
    await opened.removeValue(forKey: library.id)?.imports.abandon()
    await keys.forget(library: library.id) { [services] in try await services.folio.deleteLibrary(named: library.id) }
    LibraryMemory(of: library.id, in: services.folio).forget()
    await openActive()
    // A look for unfinished work may have opened it again meanwhile.
    if !all.contains(where: { $0.id == library.id }) { opened[library.id] = nil }
  }

  /// Whether any library has indexing left.
  var hasWork: Bool { opened.values.contains { $0.imports.hasWork } }

  /// Looks into the libraries that this launch has not opened, so that their work is not forgotten.
  func findUnfinished() async {
    for id in all.map(\.id) where opened[id] == nil {
      do {
        let library = try await services.folio.library(named: id)
        if all.contains(where: { $0.id == id }) { await open(library).shelf.refresh() }
      } catch {
        // The list of libraries shows why.
        Trace.note("library: \(FolioError(error).cause)")
      }
    }
  }

  /// Indexes one library after another, the open one first. Cancelling the task stops all work, and loses nothing.
  func finishIndexing() async {
    await withTaskCancellationHandler {
      for id in [current?.id].compactMap({ $0 }) + all.map(\.id) where !Task.isCancelled {
        guard let imports = opened[id]?.imports, imports.hasWork else { continue }
        if !imports.isWorking { imports.carryOn() }
        await imports.finish()
      }
    } onCancel: {
      Task { @MainActor in await self.closeAll() }
    }
  }

  func closeAll() async {
    for library in opened.values { await library.imports.suspend() }
  }

  private func open(_ library: Library) -> OpenLibrary {
    if let known = opened[library.id] { return known }
    let made = OpenLibrary(library, services) { [weak self] in
      if self?.current?.id == library.id { self?.onScopeChange(library) }
    }
    made.shelf.onPositionChange = { [weak self] in await self?.onPositionChange() }
    opened[library.id] = made
    return made
  }

  private func show(_ library: OpenLibrary?) {
    current?.conversation.clear()
    services.navigation.reader?.stopFollowing()
    (services.navigation.sheet, services.navigation.reader) = (nil, nil)
    current = library
    onScopeChange(library?.library)
  }

  private func change(_ work: (Folio) async throws -> Void) async {
    await services.dialogs.attempt { try await work(services.folio) }
    await openActive()
  }
}
