import FolioCore
import FolioKit
import Foundation
import Observation

/// A library's sync: off until the person chooses a folder, such as one in iCloud Drive.
@MainActor @Observable
public final class SyncPanel {
  private static let bookmarks: Setting<[String: Data]> = Setting(
    "app.sync-folders", default: [:], help: "By library, the leave to use its sync folder.")

  /// Nil while sync is off.
  public private(set) var status: SyncStatus?
  /// What the last sync did.
  public private(set) var summary: String = ""
  /// How the last sync went. A failure shows here and not in an alert, as most syncs are unasked.
  public private(set) var loading: Loading = .done
  /// Another device's code. Empty on the first device.
  public var code: String = ""

  private let shelf: Shelf

  init(_ shelf: Shelf) { self.shelf = shelf }

  /// Turns sync on, or moves it to another folder.
  public func start(in folder: URL) async {
    let access = FileAccess(folder)
    await run { library in
      try shelf.services.folio.settings.file.update(Self.bookmarks) { $0[library.id] = try access.bookmark() }
      defer { withExtendedLifetime(access) {} }
      let report = try await library.startSyncing(through: folder, code: code.trimmed.isEmpty ? nil : code)
      code = ""
      return report
    }
  }

  /// Syncs, if sync is on.
  public func syncIfOn() async {
    guard loading != .pending else { return }
    await run { library in
      guard let status = try await library.syncStatus() else { return nil }
      let access = try shelf.services.folio.settings.file.value(Self.bookmarks)[library.id].map(
        FileAccess.init(bookmark:))
      defer { withExtendedLifetime(access) {} }
      // A bookmark follows a folder that has moved.
      return try await library.startSyncing(through: access?.url ?? status.folder)
    }
  }

  /// Turns sync off, once the person has confirmed.
  public func stop() async {
    let message = localized("This device forgets its sync code. The library and the folder keep what they have.")
    guard
      await shelf.services.dialogs.confirmDeletion(localized("Turn off sync?"), message, action: localized("Turn Off"))
    else { return }
    await run { library in
      try await library.stopSyncing()
      try shelf.services.folio.settings.file.update(Self.bookmarks) { $0[library.id] = nil }
      return nil
    }
  }

  private func run(_ work: (Library) async throws -> SyncReport?) async {
    loading = .pending
    var report: SyncReport?
    let outcome = await Loading.done.after { report = try await work(shelf.library) }
    let reading = await Loading.done.after { status = try await shelf.library.syncStatus() }
    summary = report?.sentences.joined(separator: " ") ?? ""
    loading = outcome == .done ? reading : outcome
    if report?.received ?? 0 > 0 { await shelf.refresh() }
  }
}
