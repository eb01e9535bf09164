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
  /// Moves all that can be read of a damaged library into a new one, which takes its name and its place.
  package func salvage(_ library: Library) async throws -> Salvage {
    let (name, wasActive) = (
      library.name, try await withLibraries { [self] _, _ in try activeEntry()?.id == library.id }
    )
    let salvage = try await withLibraries { [self] folder, stop in
      let (made, lost) = try folder.salvage(library.entry, as: folder.freeName(like: "\(name) (repaired)"), stop: stop)
      let damagedName = try folder.freeName(like: "\(name) (damaged)")
      try folder.rename(library.entry, to: damagedName)
      try folder.rename(made, to: name)
      return Salvage(library: try Library(made, in: self), damagedName: damagedName, lost: lost)
    }
    if wasActive { try await useLibrary(named: salvage.library.id) }
    return salvage
  }

  /// Where a library's key is kept, for `doctor`.
  package func placeOfKey(of library: Library) throws -> String { try secrets.store.place(of: library.entry.keyName) }
}
