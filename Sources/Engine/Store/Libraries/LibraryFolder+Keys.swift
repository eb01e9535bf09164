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
}

extension LibraryFolder {
  package func exportKeys(of entries: [LibraryEntry]) throws -> Data {
    let items = try entries.map { entry in
      // A key that does not open its library would make a backup that cannot be read.
      _ = try open(entry)
      return KeyFile.Item(id: entry.id, name: entry.name, key: try key(of: entry).bytes.hexadecimal)
    }
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys]
    return try encoder.encode(KeyFile(folioKeys: items))
  }

  /// Stores the keys and gives their libraries' names, with whether each library is here yet. A stored key is
  /// replaced only by one that opens the library.
  package func importKeys(from data: Data) throws -> [(name: String, isPresent: Bool)] {
    let notKeys = FolioError(
      .corrupt, "This is not a file of Folio's keys.", next: "Export the keys to make one.", remedy: .exportKeys)
    guard let items = try? JSONDecoder().decode(KeyFile.self, from: data).folioKeys else { throw notKeys }
    let checked = try items.map { item in
      guard [UInt8](hexadecimal: item.id)?.count == 8, let key = SealingKey(hexadecimal: item.key) else {
        throw notKeys
      }
      let named = LibraryEntry(id: item.id, name: try freeName(like: item.name), created: Date())
      var entry = try exists(item.id, "json") ? self.entry(id: item.id) ?? named : named
      guard try fits(key, entry) else {
        throw FolioError(
          .wrongKey, "That key is not the one for the library “\(entry.name)”.", next: "No key was changed.")
      }
      entry.keyCheck = try key.check()
      return (entry, key, item.name)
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
