import FolioCore
import FolioSecrets
import Foundation

extension Folio {
  /// What became of one imported key.
  public struct ImportedKey: Sendable, Hashable {
    /// The name of the key's library.
    public let library: String
    /// False while the library's file is not in the libraries folder.
    public let isPresent: Bool
  }

  /// True when the keys are sealed with a passphrase.
  public func hasPassphrase() throws -> Bool { try secrets.hasPassphrase() }

  /// Sets or changes the passphrase that seals all keys and tokens, or with nil removes it. It needs the present one.
  public func setPassphrase(_ passphrase: String?) async throws {
    guard passphrase?.isEmpty != true else {
      throw FolioError(.usage, "A passphrase cannot be empty.", next: "Nothing was changed.")
    }
    try await offload { [secrets] _ in
      try secrets.setPassphrase(passphrase)
      // Taking the passphrase away is the choice that a new key would otherwise ask for.
      if passphrase == nil, try secrets.isUnprotected() { try secrets.store.files.allowClearSecrets() }
    }
  }

  /// Writes the key of one library, or those of all libraries and saved chats, to a new file, and gives the libraries'
  /// names. A library whose key is not here is left out, with a notice.
  /// The file is not encrypted: with it, anyone can read a backup of those libraries.
  @discardableResult
  public func exportKeys(ofLibrary name: String? = nil, to url: URL) async throws -> [String] {
    try await withLibraries { [self] folder, _ in
      let entries = try name.map { [try folder.entry(named: $0)] } ?? folder.entries()
      let chatKeys = try name == nil ? folder.chatKeyNames() : []
      guard !entries.isEmpty || !chatKeys.isEmpty else {
        throw FolioError(
          .notFound, "There are no libraries, and so no keys.", next: "Add a document to make the first.",
          remedy: .addDocument)
      }
      let problems = try entries.map(folder.problemWithKey(of:))
      let sound = zip(entries, problems).filter { $1 == nil }.map(\.0)
      if sound.isEmpty, let first = problems.first ?? nil { throw first }
      for problem in problems.compactMap(\.self) { configuration.models.notice("Left out: \(problem.cause)") }
      let data = try folder.exportKeys(of: sound, chatKeys: chatKeys)
      try AtomicFile.create(url) { try $0.write(contentsOf: data) }
      return sound.map(\.name)
    }
  }

  /// Takes in the keys from `exportKeys`, so that a backup of their libraries opens here.
  @discardableResult
  public func importKeys(from url: URL) async throws -> [ImportedKey] {
    try await withLibraries { folder, _ in
      guard let data = try AtomicFile.read(url) else {
        throw FolioError(.notFound, "There is no file \(url.relativePath).", next: "Check the path.")
      }
      return try folder.importKeys(from: data).map { ImportedKey(library: $0.name, isPresent: $0.isPresent) }
    }
  }

  /// Makes `copies` hold the key of each library here, and of the saved chats: one that is missing here is taken from it, and one that is
  /// missing there is put there. What it holds of other libraries is another device's, and stays.
  package func exchangeKeys(with copies: any SecretStore) async throws {
    try await withLibraries { [secrets] folder, _ in
      var failures: [any Error] = []
      for entry in try folder.entries() {
        do {
          switch (try secrets.get(entry.keyName), try copies.get(entry.keyName)) {
          case (nil, let copy?): _ = try folder.importKeys(from: Data(copy.utf8))
          case (_?, nil):
            if let problem = try folder.problemWithKey(of: entry) { throw problem }
            try copies.set(String(decoding: folder.exportKeys(of: [entry]), as: UTF8.self), for: entry.keyName)
          default: break
          }
        } catch {
          // One damaged library must not cost the others their keys.
          failures.append(error)
        }
      }
      for name in try Set(folder.chatKeyNames() + copies.names()) where name.hasPrefix(LayeredSecretStore.chatKeyPrefix)
      {
        switch (try secrets.get(name), try copies.get(name)) {
        case (nil, let copy?): try secrets.set(copy, for: name)
        case (let key?, nil): try copies.set(key, for: name)
        default: break
        }
      }
      if let failure = failures.first { throw failure }
    }
  }

  /// Deletes the copy of one library's key, or of each that this device could put back.
  package func removeKeys(from copies: any SecretStore, ofLibrary id: String? = nil) async throws {
    try await withLibraries { [secrets] folder, _ in
      for entry in try folder.entries() where try id.map({ $0 == entry.id }) ?? (secrets.get(entry.keyName) != nil) {
        try copies.delete(entry.keyName)
      }
      if id == nil { for name in try folder.chatKeyNames() { try copies.delete(name) } }
    }
  }

  /// Deletes every library, key and token, the workspace and the settings, for good. Downloaded models stay, and so
  /// does anything in the data folder that is not Folio's. It needs no passphrase.
  public func erase() async throws {
    try await withLibraries { [paths, secrets] folder, _ in
      for entry in try folder.entries() { try folder.delete(entry) }
      for name in try secrets.names() { try secrets.delete(name) }
      for url in paths.personal where FileManager.default.fileExists(atPath: url.path) {
        try FileManager.default.removeItem(at: url)
      }
    }
  }
}

extension Paths {
  /// All that `erase` deletes. The data folder itself may be one that holds other things.
  package var personal: [URL] {
    [libraries, workspace, keys, passphrase, settings]
      + [".settings.lock", ".passphrase.lock"].map { home.appendingPathComponent($0) }
  }
}
