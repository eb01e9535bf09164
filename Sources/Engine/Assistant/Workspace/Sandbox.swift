import FolioCore
import FolioValues
import Foundation

/// The only way from a path to the disk. It follows no symbolic link below its root, and it takes names that differ
/// only in case for one name, as Apple's disks do, so that no spelling overwrites a file unasked.
struct Sandbox: Sendable {
  static let largestFile: Int = 8_000_000

  let root: URL

  /// The path as it is spelled on disk, as far as it exists.
  func resolve(_ path: WorkspacePath) throws -> WorkspacePath {
    WorkspacePath(folder: path.folder, components: Array(try spelling(path.parts).dropFirst()))
  }

  func url(_ path: WorkspacePath) throws -> URL { try url(path.parts) }

  /// For Folio's own hidden folders too.
  func url(_ parts: [String]) throws -> URL { try spelling(parts).reduce(root) { $0.appendingPathComponent($1) } }

  func exists(_ path: WorkspacePath) throws -> Bool { Self.status(of: try url(path)) != nil }

  /// Nil when there is no such file.
  func read(_ path: WorkspacePath) throws -> (data: Data, modified: Date)? {
    let url = try url(path)
    guard let status = Self.status(of: url) else { return nil }
    guard status.st_mode & S_IFMT == S_IFREG else {
      throw FolioError(.unsupported, "\(path) is not a plain file.", next: "Choose another name.")
    }
    guard status.st_size <= Self.largestFile else { throw Self.tooLarge(path) }
    let modified = try FileManager.default.attributesOfItem(atPath: url.path)[.modificationDate] as? Date
    return try AtomicFile.read(url).map { ($0, modified ?? .distantPast) }
  }

  /// The Markdown files of a folder, or of its copy under `prefix`. Links and hidden files are passed over.
  func paths(in folder: WorkspaceFolder, under prefix: [String] = []) throws -> [WorkspacePath] {
    func walk(_ url: URL, _ components: [String]) throws -> [WorkspacePath] {
      guard Self.status(of: url).map({ $0.st_mode & S_IFMT }) == S_IFDIR else { return [] }
      return try Self.names(in: url).filter(WorkspacePath.isPlain).flatMap { name in
        let child = url.appendingPathComponent(name)
        guard Self.status(of: child).map({ $0.st_mode & S_IFMT }) == S_IFREG else {
          return try walk(child, components + [name])
        }
        return WorkspacePath.isMarkdown(name) ? [WorkspacePath(folder: folder, components: components + [name])] : []
      }
    }
    let parent = try url(prefix)
    return try walk(parent.appendingPathComponent(Self.existing(folder.rawValue, in: parent)), [])
  }

  static func names(in folder: URL) throws -> [String] {
    var isFolder: ObjCBool = false
    guard FileManager.default.fileExists(atPath: folder.path, isDirectory: &isFolder), isFolder.boolValue else {
      return []
    }
    return try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted()
  }

  static func tooLarge(_ path: WorkspacePath) -> FolioError {
    FolioError(.tooLarge, "\(path) is over \(largestFile.asFileSize).", next: "Split it, or add it to a library.")
  }

  private func spelling(_ parts: [String]) throws -> [String] {
    var url = root
    return try parts.map { part in
      let name = try Self.existing(part, in: url)
      url.appendPathComponent(name)
      guard Self.status(of: url).map({ $0.st_mode & S_IFMT }) != S_IFLNK else {
        throw FolioError(
          .outsideWorkspace, "\(name) is a symbolic link, which could lead out of the workspace.",
          next: "Put the file or folder itself there.")
      }
      return name
    }
  }

  private static func existing(_ name: String, in folder: URL) throws -> String {
    if status(of: folder.appendingPathComponent(name)) != nil { return name }
    let wanted = name.lowercased()
    return try names(in: folder).first { $0.lowercased() == wanted } ?? name
  }

  private static func status(of url: URL) -> stat? {
    var status = stat()
    return lstat(url.path, &status) == 0 ? status : nil
  }
}

extension WorkspacePath {
  var parts: [String] { [folder.rawValue] + components }
}
