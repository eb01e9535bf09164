import FolioCore
import FolioStore

extension Folio {
  private static let activeLibraryID: Setting<String> = Setting(
    "library", default: "", help: "The active library's id.")
  private static let defaultLibraryName: String = "Default"

  /// Every library, oldest first.
  public func libraries() async throws -> [LibrarySummary] {
    try await withLibraries { [self] folder, _ in
      let (active, all) = (try activeID(), try folder.entries())
      // Or each library would ask for the passphrase in turn.
      if !all.isEmpty { try secrets.unlock() }
      return all.map { LibrarySummary($0, in: folder, isActive: $0.id == active) }
    }
  }

  /// One library's size and counts.
  package func summary(ofLibrary name: String) async throws -> LibrarySummary {
    try await withLibraries { [self] folder, _ in
      let entry = try folder.entry(named: name)
      return LibrarySummary(entry, in: folder, isActive: try entry.id == activeID())
    }
  }

  /// The active library. Where there is no library at all, this makes one.
  public func activeLibrary() async throws -> Library {
    try await withLibraries { [self] folder, _ in
      do {
        return try Library(activeEntry() ?? folder.create(named: Self.defaultLibraryName), in: self)
      } catch let error as FolioError where error.code == .alreadyExists {
        // Another process made it first.
        return try Library(folder.entry(named: Self.defaultLibraryName), in: self)
      }
    }
  }

  /// The library with this name or id.
  public func library(named name: String) async throws -> Library {
    try await withLibraries { [self] folder, _ in try Library(folder.entry(named: name), in: self) }
  }

  /// Makes an empty library, with any name that is not blank or taken. Only the first becomes active by itself.
  @discardableResult
  public func createLibrary(named name: String) async throws -> Library {
    try await withLibraries { [self] folder, _ in try Library(folder.create(named: name), in: self) }
  }

  /// Makes a library the active one.
  public func useLibrary(named name: String) async throws {
    try await withLibraries { [settings] folder, _ in
      try settings.file.set(Self.activeLibraryID, to: folder.entry(named: name).id)
    }
  }

  /// Renames a library. Work that is under way in it carries on.
  public func renameLibrary(named name: String, to newName: String) async throws {
    try await withLibraries { folder, _ in try folder.rename(folder.entry(named: name), to: newName) }
  }

  /// Copies a library with all that is in it. The copy has a key of its own.
  @discardableResult
  public func duplicateLibrary(named name: String, as newName: String) async throws -> Library {
    try await withLibraries { [self] folder, stop in
      try Library(folder.duplicate(folder.entry(named: name), as: newName, stop: stop), in: self)
    }
  }

  /// Deletes a library and its key, for good. If it was the active one, the oldest that is left takes its place.
  public func deleteLibrary(named name: String) async throws {
    try await withLibraries { [settings] folder, _ in
      let entry = try folder.entry(named: name)
      try folder.delete(entry)
      if try settings.file.value(Self.activeLibraryID) == entry.id {
        try settings.reset(named: Self.activeLibraryID.name)
      }
    }
  }

  /// Like `activeLibrary`, but makes none.
  package func activeLibraryIfAny() async throws -> Library? {
    try await withLibraries { [self] _, _ in try activeEntry().map { try Library($0, in: self) } }
  }

  func withLibraries<Value: Sendable>(_ work: @escaping @Sendable (LibraryFolder, StopSignal) throws -> Value)
    async throws -> Value
  {
    let swept: @Sendable (StopSignal) throws -> Value = { [libraryFolder] stop in
      // What cannot be cleared now, say with the key store locked, is hidden and harms nothing.
      do { try libraryFolder.sweep() } catch {
        Trace.note("Clearing an unfinished library: \(FolioError(error).cause)")
      }
      return try work(libraryFolder, stop)
    }
    do {
      return try await offload(swept)
    } catch let error as FolioError where error == .unprotectedKey && configuration.chooseKeyProtection == nil {
      guard try await configuration.models.consent(.unprotectedKey(in: paths.keys.path)) else { throw error }
      try secrets.store.files.allowClearSecrets()
      return try await offload(swept)
    }
  }

  /// The chosen library, or else the oldest.
  func activeEntry() throws -> LibraryEntry? {
    let (id, all) = (try settings.file.value(Self.activeLibraryID), try libraryFolder.entries())
    if let chosen = all.first(where: { $0.id == id }) { return chosen }
    // A library without its record has lost its age too, and may have been the oldest.
    if all.count > 1, let unnamed = try all.first(where: { try $0.lacksRecord && secrets.store.get($0.keyName) != nil })
    {
      throw FolioError(
        .corrupt,
        "The name of the library \(unnamed.id) is lost, so Folio cannot tell which library is the active one.",
        next: "Give that library a name again, and choose the active one.", remedy: .nameLibrary(unnamed.id))
    }
    // Written down, so that no damage can change it later. On a full disk the oldest is simply found again.
    if let oldest = all.first { try? settings.file.set(Self.activeLibraryID, to: oldest.id) }
    return all.first
  }

  /// For a list, which must work when the active library cannot be told.
  func activeID() throws -> String? {
    do { return try activeEntry()?.id } catch let error as FolioError where error.code == .corrupt { return nil }
  }
}
