import FolioCore
import FolioKit
import Foundation

extension Surroundings {
  /// Makes the folders, and puts the bundled encoders among the models. On Apple's disks a copy takes no space.
  /// Blocks.
  func provision(_ paths: Paths) throws {
    let files = FileManager.default
    for folder in [paths.home, paths.models] { try AtomicFile.makePrivateFolder(folder) }
    #if os(iOS)
      // Indexing goes on while the phone is locked, which complete protection would stop. New files inherit the class.
      try files.setAttributes(
        [.protectionKey: FileProtectionType.completeUntilFirstUserAuthentication], ofItemAtPath: paths.home.path)
    #endif
    #if canImport(Darwin)
      var (models, values) = (paths.models, URLResourceValues())
      values.isExcludedFromBackup = true
      try models.setResourceValues(values)
    #endif
    guard let encoders else { return }
    for name in try files.contentsOfDirectory(atPath: encoders.path) where !name.hasPrefix(".") {
      let (bundled, place) = (encoders.appendingPathComponent(name), paths.models.appendingPathComponent(name))
      // An update may bring a new derived folder for an encoder that is there already.
      guard try !files.contentsOfDirectory(atPath: bundled.path).allSatisfy({ place.appending(path: $0).isPresent })
      else { continue }
      let draft = paths.models.appendingPathComponent(".bundled")
      for old in [draft, place] where old.isPresent { try files.removeItem(at: old) }
      try AtomicFile.makePrivateFolder(draft)
      try files.copyItem(at: bundled, to: draft.appendingPathComponent(name))
      try files.moveItem(at: draft.appendingPathComponent(name), to: place)
    }
  }

  /// What waits in the inboxes. A name that starts with a dot is still being written.
  func waitingFiles() throws -> [URL] {
    try inboxes.filter(\.isPresent).flatMap { inbox in
      try FileManager.default.contentsOfDirectory(atPath: inbox.path).filter { !$0.hasPrefix(".") }.sorted()
        .map { inbox.appendingPathComponent($0) }
    }
  }

  /// Writes a file that came as bytes into a folder of its own in the last inbox. A crash does not lose it.
  func stage(_ data: Data, named name: String) async throws -> URL {
    let (inbox, id) = (inboxes.last ?? FileManager.default.temporaryDirectory, UUID().uuidString)
    let name = name.split(separator: "/").last?.drop { $0 == "." }.description ?? ""
    return try await offload { _ in
      let (draft, leaf) = (inbox.appendingPathComponent("." + id), name.isEmpty ? id : name)
      try AtomicFile.makePrivateFolder(draft)
      try AtomicFile.write(data, to: draft.appendingPathComponent(leaf))
      try FileManager.default.moveItem(at: draft, to: inbox.appendingPathComponent(id))
      return inbox.appendingPathComponent(id).appendingPathComponent(leaf)
    }
  }

  /// Whether the file is the app's own copy, and so is deleted once it has been added.
  func isInInbox(_ url: URL) -> Bool {
    inboxes.contains { url.resolvingSymlinksInPath().path.hasPrefix($0.resolvingSymlinksInPath().path + "/") }
  }
}

extension URL {
  var isPresent: Bool { FileManager.default.fileExists(atPath: path) }
}
