import FolioCore
import FolioSecrets
import FolioValues
import Foundation

extension LibraryFolder {
  /// Tables that are made again from the originals, or are copied apart from the rest. With `sync_facts`, the next sync
  /// would read whatever was lost as deletions, and spread them.
  private static let notCopiedWhole: Set<String> = [
    "pages", "headings", "indexes", "passages", "vectors", "summaries", "draft_pages", "covers", "chores", "originals",
    "documents", "sync_facts",
  ]

  /// Copies what can still be read of a damaged library into a new one, where every document is queued.
  /// Gives the new library and what could not be read. The damaged one is not changed.
  package func salvage(_ entry: LibraryEntry, as name: String, stop: StopSignal) throws -> (
    LibraryEntry, lost: [String]
  ) {
    let oldKey = try key(of: entry)
    var lost: [String] = []
    let made = try make(named: name) { url, key in
      let fresh = try LibraryFile(url: url, key: key.bytes, create: true)
      // A connection is of no more use once it has met a page that fails authentication.
      func copy(_ table: String, where condition: String = "1") throws -> Bool {
        let connection = try Connection(path: url.path, key: key.bytes, create: false)
        do {
          try connection.script("PRAGMA foreign_keys = OFF")
          try connection.execute(
            "ATTACH DATABASE ? AS old KEY ?", [file(entry.id, "folio").path, Connection.rawKey(oldKey.bytes)])
          try connection.stoppable(by: stop) {
            try connection.script("INSERT INTO main.\(table) SELECT * FROM old.\(table) WHERE \(condition)")
          }
          return true
        } catch let error as FolioError where error.code == .corrupt || error.code == .failed {
          return false
        }
      }
      guard try copy("documents") else {
        throw FolioError(
          .corrupt, "The library's list of documents is damaged.", next: "Put the library back from a backup.")
      }
      let tables = try fresh.read {
        try $0.rows("SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT GLOB 'sqlite_*'") {
          $0[0].text
        }
      }
      for table in tables where try !Self.notCopiedWhole.contains(table) && !copy(table) {
        lost.append("its \(table.replacing("_", with: " "))")
      }
      let unreadable = try fresh.documents().filter { try !copy("originals", where: "document = \($0.key)") }
      lost += unreadable.map(\.origin)
      try fresh.write { try $0.script("UPDATE documents SET askable = 0, needs_reading = 1, paused = 0, attempts = 0") }
      try fresh.remove(unreadable.map(\.id), stop: stop)
    }
    return (made, lost)
  }
}
