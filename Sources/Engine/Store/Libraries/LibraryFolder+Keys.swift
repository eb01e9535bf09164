import FolioSecrets
import FolioValues
import Foundation

/// The file that carries libraries' keys to another machine.
private struct KeyFile: Codable {
  struct Item: Codable {
    let id: String
    let name: String
    let key: String
  }

  let folioKeys: [Item]
  /// By their names in the key store.
  let chatKeys: [String: String]?
}

extension LibraryFolder {
  /// Why a library has no key here that opens it. A wrong key would make a backup that cannot be read.
  package func problemWithKey(of entry: LibraryEntry) throws -> FolioError? {
    do {
      // The key of a damaged library is still needed, for a backup of it.
      if try entry.keyCheck != key(of: entry).check() { _ = try open(entry) }
      return nil
    } catch let error as FolioError where [.missingKey, .wrongKey, .corrupt, .notFound].contains(error.code) {
      return error
    }
  }

  package func chatKeyNames() throws -> [String] {
    try secrets.names().filter { $0.hasPrefix(LayeredSecretStore.chatKeyPrefix) }
  }

  package func exportKeys(of entries: [LibraryEntry], chatKeys: [String] = []) throws -> Data {
    let items = try entries.map { KeyFile.Item(id: $0.id, name: $0.name, key: try key(of: $0).bytes.hexadecimal) }
    let chats = try chatKeys.reduce(into: [String: String]()) { $0[$1] = try secrets.get($1) }
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys]
    return try encoder.encode(KeyFile(folioKeys: items, chatKeys: chats.isEmpty ? nil : chats))
  }

  /// Stores the keys and gives their libraries' names, with whether each library is here yet. A stored key is
  /// replaced only by one that opens the library.
  package func importKeys(from data: Data) throws -> [(name: String, isPresent: Bool)] {
    let notKeys = FolioError(
      .corrupt, "This is not a file of Folio's keys.", next: "Export the keys to make one.", remedy: .exportKeys)
    guard let file = try? JSONDecoder().decode(KeyFile.self, from: data) else { throw notKeys }
    let checked = try file.folioKeys.map { item in
      guard [UInt8](hexadecimal: item.id)?.count == 8, let key = SealingKey(hexadecimal: item.key) else {
        throw notKeys
      }
      let named = LibraryEntry(id: item.id, name: try freeName(like: item.name), created: Date())
      var entry =
        try exists(item.id, "json") ? self.entry(id: item.id).flatMap { $0.lacksRecord ? nil : $0 } ?? named : named
      guard try fits(key, entry) else {
        throw FolioError(
          .wrongKey, "That key is not the one for the library “\(entry.name)”.", next: "No key was changed.")
      }
      entry.keyCheck = try key.check()
      return (entry, key, item.name)
    }
    for (name, key) in file.chatKeys ?? [:] {
      // Such a key is named for its own check, so no other can take its place.
      guard try name == SealingKey(hexadecimal: key)?.chatKeyName() else { throw notKeys }
      try secrets.set(key, for: name)
    }
    return try checked.map { entry, key, exportedName in
      try secrets.set(key.bytes.hexadecimal, for: entry.keyName)
      guard exists(entry.id, "folio") else { return (exportedName, false) }
      try save(entry, as: "json")
      return (entry.name, true)
    }
  }

  /// The name itself, or the name with a number.
  package func freeName(like name: String) throws -> String {
    let taken = Set(try entries().map(\.name))
    return taken.contains(name) ? (2...).lazy.map { "\(name) \($0)" }.first { !taken.contains($0) } ?? name : name
  }

  private func fits(_ key: SealingKey, _ entry: LibraryEntry) throws -> Bool {
    if try entry.keyCheck == key.check() { return true }
    guard exists(entry.id, "folio") else {
      return try [nil, key.bytes.hexadecimal].contains(secrets.get(entry.keyName))
    }
    do {
      let connection = try Connection(path: file(entry.id, "folio").path, key: key.bytes, create: false)
      return try connection.value("PRAGMA user_version", as: \.int) != 0
    } catch let error as FolioError where error.code == .corrupt {
      return false
    }
  }
}
