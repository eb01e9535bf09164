import FolioCore
import FolioSecrets
import Foundation

extension LibraryFolder {
  /// Copies one snapshot of a library, under a key of its own.
  package func duplicate(_ entry: LibraryEntry, as name: String, stop: StopSignal) throws -> LibraryEntry {
    let source = try open(entry)
    try source.takeInWaitingHistory()
    try source.space.require(size(of: entry))
    let sourceKey = try key(of: entry)
    return try make(named: name) { url, key in
      try Self.export(source.url, key: sourceKey, to: url, key: key, stop: stop)
    }
  }

  /// The destination is of no use to anyone until it is whole, so it needs no journal.
  static func export(_ source: URL, key: SealingKey, to destination: URL, key newKey: SealingKey, stop: StopSignal)
    throws
  {
    try AtomicFile.write(Data(), to: destination)
    let connection = try Connection(path: source.path, key: key.bytes, create: false)
    try connection.execute("ATTACH DATABASE ? AS copy KEY ?", [destination.path, Connection.rawKey(newKey.bytes)])
    try connection.script(
      "PRAGMA foreign_keys = OFF; PRAGMA copy.auto_vacuum = INCREMENTAL; PRAGMA copy.journal_mode = MEMORY")
    try connection.transaction("BEGIN") {
      let version = try Migrations.version(of: connection)
      try connection.stoppable(by: stop) { try connection.execute("SELECT sqlcipher_export('copy')") }
      try connection.script("PRAGMA copy.user_version = \(version)")
    }
    try connection.script("DETACH DATABASE copy")
    try Connection(path: destination.path, key: newKey.bytes, create: false).script("PRAGMA journal_mode = WAL")
  }
}
