import FolioKit

/// A folder or a file of the workspace, as it lies on disk.
public struct FileTree: Identifiable {
  /// Its path.
  public let id: String
  /// The last part of that.
  public let name: String
  /// Nil for a folder.
  public let file: WorkspaceFile?
  /// Folders and then files, by name. Nil for a file.
  public let children: [FileTree]?

  init(folder path: String, files: [WorkspaceFile]) {
    let groups = Dictionary(grouping: files) { $0.path.dropFirst(path.count + 1).prefix { $0 != "/" } }
    let entries = groups.map { name, inside in
      inside.first { $0.path == "\(path)/\(name)" }.map(FileTree.init(file:))
        ?? FileTree(folder: "\(path)/\(name)", files: inside)
    }
    (id, name, file) = (path, Self.lastPart(of: path), nil)
    children = entries.sorted {
      ($0.file == nil ? 0 : 1, $0.name.lowercased()) < ($1.file == nil ? 0 : 1, $1.name.lowercased())
    }
  }

  private init(file: WorkspaceFile) {
    (id, name, self.file, children) = (file.path, Self.lastPart(of: file.path), file, nil)
  }

  private static func lastPart(of path: String) -> String { String(path.split(separator: "/").last ?? "") }
}

extension Explorer {
  /// The files that are listed, in their folders.
  public var tree: [FileTree] { WorkspaceFolder.all.map { FileTree(folder: $0.rawValue, files: files(in: $0)) } }
}
