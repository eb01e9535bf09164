import FolioCore

/// What was saved from a damaged library.
package struct Salvage: Sendable {
  /// A new library under the old name. Its documents are queued: `resume` indexes them.
  package let library: Library
  /// The name under which the damaged library has been kept.
  package let damagedName: String
  /// What could not be read: documents, by the paths that they were added from, and other parts in words.
  package let lost: [String]
}

extension Library {
  /// Reads the whole library, and says in sentences what is wrong with it. A sound library gives none.
  package func faults() async throws -> [String] {
    // On a connection of its own, since a damaged page spoils the one that meets it.
    try await offload { [self] in try folio.libraryFolder.open(entry).faults(stop: $0) }
  }
}

extension Folio {
  /// Moves all that can be read of a damaged library into a new one, which takes its name and its place. With nil,
  /// it is the active library.
  package func salvageLibrary(named name: String? = nil) async throws -> Salvage {
    let (salvage, wasActive) = try await withLibraries { [self] folder, stop in
      let active = try activeID()
      let entry = try folder.entry(named: name ?? active ?? "")
      let (made, lost) = try folder.salvage(entry, as: folder.freeName(like: "\(entry.name) (repaired)"), stop: stop)
      let damagedName = try folder.freeName(like: "\(entry.name) (damaged)")
      try folder.rename(entry, to: damagedName)
      try folder.rename(made, to: entry.name)
      return (Salvage(library: try Library(made, in: self), damagedName: damagedName, lost: lost), entry.id == active)
    }
    if wasActive { try await useLibrary(named: salvage.library.id) }
    return salvage
  }

  /// Where a library's key is kept, for `doctor`.
  package func placeOfKey(of library: Library) throws -> String { try secrets.store.place(of: library.entry.keyName) }
}
