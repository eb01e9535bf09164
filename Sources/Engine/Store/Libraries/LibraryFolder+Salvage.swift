import FolioCore
import FolioSecrets
import FolioValues
import Foundation

extension LibraryFolder {
  /// Tables that are made again from the originals, or are copied apart from the rest. With `sync_facts`, the next sync
  /// would read whatever was lost as deletions, and spread them.
  private static let notCopied: Set<String> = [
    "linked_files", "link_listings",
    "pages", "headings", "indexes", "passages", "vectors", "summaries", "draft_pages", "draft_terms", "covers",
    "chores",
    "originals", "sync_facts", "recognized_pages",
  ]

  /// Copies what can still be read of a damaged library into a new one, where every document is queued.
  /// Gives the new library and what could not be read. The damaged one is not changed.
  package func salvage(_ entry: LibraryEntry, as name: String, stop: StopSignal) throws -> (
    LibraryEntry, lost: [String]
  ) {
    let oldKey = try key(of: entry)
    var lost: [String] = []
    let made = try make(named: name) { url, key in
      let copier = try RowCopier(from: (file(entry.id, "folio"), oldKey), to: (url, key), stop: stop)
      for table in try copier.tables() where try !Self.notCopied.contains(table) && !copier.copyAll(of: table) {
        lost.append("some of its \(table.replacing("_", with: " "))")
      }
      let documents = try copier.documents()
      let unreadable = try documents.filter { try !copier.copy("originals", where: "document = \($0.key)") }
      lost += unreadable.map(\.origin)
      try copier.removeOrphans()
      let fresh = try LibraryFile(url: url, key: key, create: false)
      try fresh.write { try $0.script("UPDATE documents SET askable = 0, needs_reading = 1, paused = 0, attempts = 0") }
      for document in unreadable { try fresh.fail(document.id, with: .originalLost) }
    }
    return (made, lost)
  }
}
