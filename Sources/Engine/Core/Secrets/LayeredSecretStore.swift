import FolioCore
import FolioValues
import Foundation

/// The system's store where it can be reached, and owner-only files where it cannot. One person may come to the
/// same data both ways, from a desktop and over SSH, so a secret is looked for in both.
package struct LayeredSecretStore: SecretStore {
  /// These start the names of libraries' and chats' keys, which are unique, so that a key may follow its files to
  /// another folder.
  package static let libraryKeyPrefix: String = "library-"
  package static let chatKeyPrefix: String = "chats-"

  package let files: FileSecretStore
  private let systemStore: (any SystemSecretStore)?

  package init(files: FileSecretStore, system: (any SystemSecretStore)?) {
    self.files = files
    systemStore = system
  }

  /// `FOLIO_KEY_STORE=file` leaves the system's store alone.
  package init(home: URL, folder: URL, environment: [String: String]) {
    #if os(Linux)
      let system: (any SystemSecretStore)? = SecretServiceStore(folder: home, environment: environment)
    #else
      let system: (any SystemSecretStore)? = KeychainStore(folder: home)
    #endif
    self.init(files: FileSecretStore(folder: folder), system: environment["FOLIO_KEY_STORE"] == "file" ? nil : system)
  }

  /// Connects at first use, so a key that is in a file costs no round trip.
  private var system: (any SystemSecretStore)? { systemStore?.isReachable == true ? systemStore : nil }

  var hasSystemStore: Bool { system != nil }

  package var place: String { system?.place ?? files.place }

  /// Where one secret is kept.
  package func place(of name: String) throws -> String { try files.get(name) == nil ? place : files.place }

  package func get(_ name: String) throws -> String? {
    if let secret = try files.get(name) ?? system?.get(name) { return secret }
    guard [Self.libraryKeyPrefix, Self.chatKeyPrefix].contains(where: name.hasPrefix),
      let secret = try system?.getFromAnyFolder(name)
    else { return nil }
    // A copy of its own, in case the other folder is erased.
    try system?.set(secret, for: name)
    return secret
  }

  /// A system store that is locked, or refuses, is an error: a file is no stand-in for it.
  package func set(_ secret: String, for name: String) throws {
    guard let system, try files.get(name) == nil else { return try files.set(secret, for: name) }
    try system.set(secret, for: name)
  }

  package func delete(_ name: String) throws {
    try files.delete(name)
    try system?.delete(name)
  }

  package func names() throws -> [String] { Set(try files.names() + (system?.names() ?? [])).sorted() }
}
