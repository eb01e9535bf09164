import FolioCore
import FolioSecrets
import FolioValues
import Foundation

/// All libraries. Each is `ID.folio` with its entry in `ID.json`. While one is being made or deleted, its entry is
/// `ID.unfinished` instead: so either step is one rename, which needs no free space, and `sweep` knows what to clear.
package struct LibraryFolder: Sendable {
  let url: URL
  let secrets: any SecretStore
  private let notice: @Sendable (String) -> Void

  package init(url: URL, secrets: any SecretStore, notice: @escaping @Sendable (String) -> Void = { _ in }) {
    self.notice = notice
    self.url = url
    self.secrets = secrets
  }

  /// Oldest first. A file whose entry is lost or unreadable goes by its id.
  package func entries() throws -> [LibraryEntry] {
    try Set(ids(ending: "folio") + ids(ending: "json")).compactMap(entry).sorted {
      ($0.created, $0.id) < ($1.created, $1.id)
    }
  }

  package func entry(id: String) throws -> LibraryEntry? {
    guard !exists(id, "unfinished") else { return nil }
    let stored = try AtomicFile.read(file(id, "json"))
    // Looking again, since another process may just have begun to delete it.
    guard stored != nil || (!exists(id, "unfinished") && exists(id, "folio")) else { return nil }
    let entry = stored.flatMap { try? JSONDecoder().decode(LibraryEntry.self, from: $0) }
    return entry?.id == id ? entry : LibraryEntry(id: id, name: id, created: .distantFuture)
  }

  package func entry(named name: String) throws -> LibraryEntry {
    let all = try entries()
    let alike = all.filter { $0.name.lowercased() == name.lowercased() || $0.id == name }
    if let found = all.first(where: { $0.name == name }) ?? (alike.count == 1 ? alike.first : nil) { return found }
    let guess = name.nearest(among: all.map(\.name)).map { "Did you mean “\($0)”? " } ?? ""
    throw FolioError(
      .notFound, "There is no library “\(name)”.",
      next: "\(guess)Make it, or choose from the libraries that there are.", remedy: .listLibraries)
  }

  package func open(_ entry: LibraryEntry) throws -> LibraryFile {
    guard exists(entry.id, "folio") else {
      throw FolioError(
        .notFound, "The file of the library “\(entry.name)” is missing: \(file(entry.id, "folio").path).",
        next: "Put it back from a backup, or delete the library.")
    }
    let key = try key(of: entry)
    do {
      return try LibraryFile(url: file(entry.id, "folio"), key: key, create: false, notice: notice)
    } catch let error as FolioError where error.code == .corrupt {
      guard try entry.keyCheck == key.check() || DiskSpace.size(of: file(entry.id, "folio")) == 0 else {
        throw entry.wrongKey
      }
      throw FolioError(
        .corrupt, "The file of the library “\(entry.name)” is damaged, and cannot be opened.",
        next: "Put it back from a backup, or save what can be read.", remedy: .rebuildLibrary)
    }
  }

  package func create(named name: String) throws -> LibraryEntry {
    try make(named: name) { url, key in _ = try LibraryFile(url: url, key: key, create: true) }
  }

  package func rename(_ entry: LibraryEntry, to name: String) throws {
    try locked {
      guard var current = try self.entry(id: entry.id) else { return }
      if name != current.name { try checkFree(name) }
      current.name = name
      // Its age is lost. As the oldest it is the active one where none was chosen, as it most likely was.
      if current.lacksRecord { current.created = .distantPast }
      try save(current, as: "json")
    }
  }

  package func delete(_ entry: LibraryEntry) throws {
    try locked {
      if !exists(entry.id, "json") { try save(entry, as: "json") }
      try AtomicFile.move(file(entry.id, "json"), to: file(entry.id, "unfinished"))
      try clear(entry.id)
    }
  }

  /// Clears away libraries whose making or deletion was cut short.
  package func sweep() throws {
    for id in try Set(ids(ending: "unfinished") + ids(ending: "making")) {
      guard let making = try FileLock(trying: file(id, "making")) else { continue }
      defer { making.release() }
      try locked { if exists(id, "unfinished") { try clear(id) } }
      try AtomicFile.removeDrafts(of: file(id, "unfinished"))
      try AtomicFile.remove(file(id, "making"))
    }
  }

  package func size(of entry: LibraryEntry) -> Int {
    DiskSpace.size(of: file(entry.id, "folio")) + DiskSpace.size(of: file(entry.id, "folio-wal"))
  }

  /// Stores a new key, lets `fill` write the file, and only then lets the library be seen.
  func make(named name: String, fill: (URL, SealingKey) throws -> Void) throws -> LibraryEntry {
    try checkFree(name)
    let key = SealingKey()
    let entry = LibraryEntry(
      id: [UInt8].random(count: 8).hexadecimal, name: name, created: Date(), keyCheck: try key.check())
    let making = try FileLock(waitingFor: file(entry.id, "making"))
    defer {
      unlink(file(entry.id, "making").path)
      making.release()
    }
    do {
      try save(entry, as: "unfinished")
      try secrets.set(key.bytes.hexadecimal, for: entry.keyName)
      try fill(file(entry.id, "folio"), key)
      try locked {
        try checkFree(name)
        try AtomicFile.move(file(entry.id, "unfinished"), to: file(entry.id, "json"))
      }
    } catch {
      // The first failure is the one to report, and `sweep` tries this again.
      try? clear(entry.id)
      throw error
    }
    return entry
  }

  func key(of entry: LibraryEntry) throws -> SealingKey {
    guard let stored = try secrets.get(entry.keyName) else {
      throw FolioError(
        .missingKey, "The key of the library “\(entry.name)” is not in \(secrets.place).",
        next: """
          The library is untouched. If it was made in a desktop session, its key is in that session's keyring. \
          Otherwise import the key.
          """, remedy: .importKeys)
    }
    guard let key = SealingKey(hexadecimal: stored) else { throw entry.wrongKey }
    return key
  }

  func file(_ id: String, _ ending: String) -> URL { url.appendingPathComponent("\(id).\(ending)", isDirectory: false) }

  func exists(_ id: String, _ ending: String) -> Bool { access(file(id, ending).path, F_OK) == 0 }

  func save(_ entry: LibraryEntry, as ending: String) throws {
    try AtomicFile.write(JSONEncoder().encode(entry), to: file(entry.id, ending))
  }

  private func locked(_ work: () throws -> Void) throws {
    try FileLock.holding(url.appendingPathComponent(".lock"), work)
  }

  private func checkFree(_ name: String) throws {
    guard !name.allSatisfy(\.isWhitespace) else {
      throw FolioError(.usage, "A library's name cannot be blank.", next: "Give it any other name.")
    }
    guard try !entries().contains(where: { $0.name == name }) else {
      throw FolioError(.alreadyExists, "There is already a library “\(name)”.", next: "Choose another name.")
    }
  }

  /// The files, then the key, and last the mark that says that they are to go.
  private func clear(_ id: String) throws {
    try AtomicFile.remove(file(id, "folio"))
    for name in try names() where name.hasPrefix("\(id).folio") || name.hasPrefix(".\(id).") {
      try AtomicFile.remove(url.appendingPathComponent(name))
    }
    try secrets.delete(LibraryEntry(id: id, name: id, created: Date()).keyName)
    if try entries().isEmpty { try DiskSpace(folder: url).removeReserve() }
    try AtomicFile.remove(file(id, "unfinished"))
  }

  private func ids(ending: String) throws -> [String] {
    try names().filter { $0.hasSuffix(".\(ending)") && !$0.hasPrefix(".") }.map {
      String($0.dropLast(ending.count + 1))
    }
  }

  private func names() throws -> [String] {
    FileManager.default.fileExists(atPath: url.path)
      ? try FileManager.default.contentsOfDirectory(atPath: url.path) : []
  }
}

extension LibraryEntry {
  var wrongKey: FolioError {
    FolioError(
      .wrongKey, "The stored key does not open the library “\(name)”.",
      next: "The library is untouched. Import the right key.", remedy: .importKeys)
  }
}
