import FolioCore
import FolioKit
import FolioSecrets
import Foundation
import Observation

/// How the libraries' keys reach a new device. An iCloud backup brings the libraries and not the device's Keychain,
/// so with the person's consent each key has a copy in iCloud Keychain. A file does the same by hand.
@MainActor @Observable
public final class KeyBackup {
  /// It is among the settings, which a backup does bring, so the new device knows to look.
  private static let usesICloud: Setting<Bool> = Setting("app.icloud-keys", default: false, help: "Keys are copied.")
  private static let wasOffered: Setting<Bool> = Setting("app.icloud-keys-offered", default: false, help: "Once only.")

  /// Whether the keys are kept in iCloud Keychain too.
  public private(set) var isOn: Bool = false
  /// Why a key could not be copied there, or back.
  public private(set) var problem: Problem?

  @ObservationIgnored var onImport: () async -> Void = {}
  private let turns: SerialQueue = SerialQueue()
  private let services: Services

  init(_ services: Services) { self.services = services }

  /// False on a Mac.
  public var isAvailable: Bool { services.surroundings.iCloudKeychain != nil }

  /// Turns the copies on or off, once the person has agreed.
  public func toggle() async {
    guard isAvailable, await confirmChange() else { return }
    let isWanted = !isOn
    await inTurn { [folio = services.folio] copies in
      // In this order, so that a failure never leaves copies behind a switch that reads off.
      if !isWanted { try await folio.removeKeys(from: copies) }
      try folio.settings.file.set(Self.usesICloud, to: isWanted)
    }
    if problem == nil { await onImport() }
    if let problem { services.dialogs.show(problem) }
  }

  /// Writes every library's key to a new file in this folder.
  public func export(into folder: URL) async {
    let access = FileAccess(folder)
    let file = folder.appendingPathComponent("folio-\(Int(Date().timeIntervalSince1970)).keys")
    await services.dialogs.attempt {
      try await services.folio.exportKeys(to: file)
      services.dialogs.notice = localized("The keys are in \(file.lastPathComponent).")
    }
    withExtendedLifetime(access) {}
  }

  /// Takes in keys that the app or `folio key export` wrote.
  public func importKeys(from url: URL) async {
    let access = FileAccess(url)
    await services.dialogs.attempt {
      let names = try await services.folio.importKeys(from: access.url).map(\.library).joined(separator: ", ")
      services.dialogs.notice = localized("Read the keys of \(names).")
    }
    withExtendedLifetime(access) {}
    await onImport()
  }

  /// Asks once, when there is first something to lose.
  func offer() async {
    var isDue = false
    await services.dialogs.attempt {
      isDue = try isAvailable && !isOn && !services.folio.settings.file.value(Self.wasOffered)
      if isDue { try services.folio.settings.file.set(Self.wasOffered, to: true) }
    }
    if isDue { await toggle() }
  }

  /// Copies new keys out, and after a restore brings missing ones in.
  func exchange() async {
    await inTurn { [self] copies in
      isOn = try services.folio.settings.file.value(Self.usesICloud)
      if isOn { try await services.folio.exchangeKeys(with: copies) }
    }
  }

  /// Takes away the copies of one library's key or of all, and runs `deletion` before they can be made again.
  func forget(library id: String?, then deletion: @escaping @MainActor () async throws -> Void) async {
    await turns.take { [self] in
      await services.dialogs.attempt {
        if isOn, let copies = services.surroundings.iCloudKeychain {
          try await services.folio.removeKeys(from: copies, ofLibrary: id)
        }
        try await deletion()
      }
    }
  }

  private func confirmChange() async -> Bool {
    guard isOn else {
      let message = localized(
        "Without them, an iCloud backup brings your libraries to a new device locked for good. Only the keys go to iCloud Keychain, which is encrypted end to end and must be turned on. You can change this in Settings, Libraries."
      )
      return await services.dialogs.confirm(
        localized("Keep the keys in iCloud Keychain?"), message, action: localized("Keep in iCloud"))
    }
    return await services.dialogs.confirmDeletion(
      localized("Take the keys out of iCloud Keychain?"),
      localized("An iCloud backup will then open only on this device, unless you export the keys."),
      action: localized("Remove"))
  }

  /// Calls take turns, or a copy that was just taken away could be put back.
  private func inTurn(_ change: @escaping @MainActor (any SecretStore) async throws -> Void) async {
    guard let copies = services.surroundings.iCloudKeychain else { return }
    await turns.take { [self] in
      problem = await Loading.done.after { try await change(copies) }.problem
    }
  }
}
