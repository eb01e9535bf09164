import FolioCore
import FolioSecrets
import FolioStore
import FolioValues
import Foundation

/// The files that a link leads to now.
struct LinkListing: Sendable {
  /// A linked folder belongs to other programs, which keep covers, databases, settings, backups and half-done downloads
  /// in it. What a file is called tells these from documents, and its first bytes do not.
  private static let extensions: Set<[UInt8]> = Set(
    "pdf epub docx odt pptx xlsx ods csv tsv html htm xhtml md markdown txt text rst org adoc tex"
      .split(separator: " ").map { Array($0.utf8) })

  private(set) var link: LinkRecord
  private(set) var files: [(path: SourcePath, stamp: FileStamp)] = []
  /// Those in which a change may show, the one that holds the link included.
  private(set) var folders: [SourcePath] = []
  /// The paths at and below which nothing can be seen, and so nothing counts as deleted.
  private(set) var unseen: [AddReport.Failure] = []
  private(set) var otherFiles: Int = 0

  /// `remembered` is asked for only when a linked file is not where it was.
  init(_ link: LinkRecord, avoiding: [URL], remembered: () throws -> [LinkedFile], stop: StopSignal) throws {
    self.link = link
    let parent = SourcePath(link.path).parent
    folders = [parent]
    if !link.isFolder, (try? SourcePath(link.path).status()) == nil {
      let (siblings, stamp) = ((try? parent.children()) ?? [], try remembered().first { $0.path == link.path }?.stamp)
      let renamed = siblings.first { path in
        guard let stamp, Self.isDocument(path), let found = try? FileStamp(path.status()) else { return false }
        return (found.inode, found.size, found.modified) == (stamp.inode, stamp.size, stamp.modified)
      }
      guard let renamed else {
        if !isInPlace(parent, hasContents: !siblings.isEmpty) { unseen = [missing] }
        return
      }
      self.link.path = renamed.absolute
    }
    let root = SourcePath(self.link.path)
    let walk = try FolderWalk([root], avoiding: avoiding, stop: stop)
    files = zip(walk.files, walk.stamps).filter { !link.isFolder || Self.isDocument($0.0) }.map { ($0, $1) }
    (otherFiles, unseen) = (walk.files.count - files.count, walk.report.failed)
    folders += walk.folders
    let folder = link.isFolder ? root : parent
    if isInPlace(folder, hasContents: !files.isEmpty) {
      self.link.folderInode = (try? FileStamp(folder.status()).inode) ?? link.folderInode
    } else {
      unseen = [missing]
    }
  }

  /// Changes with any file's path or stamp.
  func digest() throws -> String {
    let hasher = try SHA256Hasher()
    var bytes: [UInt8] = []
    for (path, stamp) in files {
      bytes += path.bytes
      stamp.version.withUnsafeBytes { bytes += $0 }
    }
    bytes += unseen.flatMap(\.file.utf8)
    try hasher.update(bytes)
    return try hasher.finish()
  }

  /// Whether a file that is not listed was deleted, and is not merely out of reach. `device` is where it last was.
  func showsDeleted(_ path: String, device: Int?) -> Bool {
    guard !unseen.contains(where: { (path + "/").hasPrefix($0.file + "/") }) else { return false }
    // A disk that was mounted within the folder leaves an empty folder of another device.
    let ancestors = sequence(first: SourcePath(path).parent) { $0.bytes.count > 1 ? $0.parent : nil }
    guard let device, let folder = ancestors.first(where: { (try? $0.status()) != nil }) else { return true }
    return (try? FileStamp(folder.status()).device) == device || (try? folder.children().isEmpty) == false
  }

  /// An empty folder that is not the one that was linked is where a disk is yet to be mounted, or a copy to arrive.
  private func isInPlace(_ folder: SourcePath, hasContents: Bool) -> Bool {
    hasContents || (try? FileStamp(folder.status()).inode) == link.folderInode
  }

  private var missing: AddReport.Failure {
    AddReport.Failure(
      file: link.path,
      error: FolioError(
        .notFound, "It is missing, or its disk is not mounted. Its documents stay.",
        next: "Bring it back, or stop following it.", remedy: .removeLink))
  }

  private static func isDocument(_ path: SourcePath) -> Bool {
    let name = path.nameBytes
    // Office marks an open document with a file of nearly its name.
    guard let dot = name.lastIndex(of: UInt8(ascii: ".")), !name.starts(with: "~$".utf8) else { return false }
    return extensions.contains(name[(dot + 1)...].map { $0 | 0x20 })
  }
}
