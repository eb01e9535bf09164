import FolioCore
import FolioValues
import Foundation

/// The devices' files in a folder that something else keeps in step, such as iCloud Drive or Syncthing.
struct SharedFolder {
  private static let ending: String = ".foliosync"
  /// What iCloud Drive leaves in place of a file that it has not downloaded.
  private static let placeholderEnding: String = ending + ".icloud"
  private static let largestFile: Int = 256 << 20

  private let url: URL

  /// The root is never made: a missing one is more likely a disk that is not mounted.
  init(root: URL, group: String) throws {
    var isFolder: ObjCBool = false
    guard FileManager.default.fileExists(atPath: root.path, isDirectory: &isFolder), isFolder.boolValue else {
      throw FolioError(
        .notFound, "The sync folder \(root.path) is not there.", next: "Connect or make that folder, and sync again.")
    }
    url = root.appendingPathComponent("folio-\(group)", isDirectory: true)
  }

  func file(of device: String) -> URL { url.appendingPathComponent(device + Self.ending, isDirectory: false) }

  /// Every device's file, with any conflict copies that the folder's service has made.
  func files() throws -> [URL] {
    guard FileManager.default.fileExists(atPath: url.path) else { return [] }
    let names = try FileManager.default.contentsOfDirectory(atPath: url.path).map { name in
      name.hasSuffix(Self.placeholderEnding) ? String(name.dropFirst().dropLast(".icloud".count)) : name
    }
    return Set(names).filter { $0.hasSuffix(Self.ending) && !$0.hasPrefix(".") }.sorted().map {
      url.appendingPathComponent($0, isDirectory: false)
    }
  }

  /// Nil for a file that cannot be had now. That holds up no other device's, and the next sync tries again.
  func read(_ file: URL) -> Data? {
    do {
      return try coordinating(file, writing: false) { file in
        let facts = try file.resourceValues(forKeys: [.isRegularFileKey, .fileSizeKey])
        guard facts.isRegularFile == true, facts.fileSize ?? 0 <= Self.largestFile else { return nil }
        return try AtomicFile.read(file)
      }
    } catch {
      Trace.note("sync: \(FolioError(error).cause)")
      return nil
    }
  }

  func write(_ data: Data, to file: URL) throws {
    try AtomicFile.makePrivateFolder(url)
    try coordinating(file, writing: true) { try AtomicFile.write(data, to: $0) }
  }
}
