import FolioCore
import FolioStore
import FolioValues
import Foundation

/// The files at and below some paths. Links are followed, and no folder is entered twice.
struct FolderWalk: Sendable {
  private(set) var files: [SourcePath] = []
  /// One for each file.
  private(set) var stamps: [FileStamp] = []
  private(set) var folders: [SourcePath] = []
  /// The paths that gave no file.
  private(set) var report: AddReport = AddReport()

  /// `avoiding` names Folio's own folders, which may lie inside the one that is added.
  init(_ roots: [SourcePath], avoiding: [URL], stop: StopSignal) throws {
    var entered = Set(avoiding.compactMap { try? SourcePath($0).status().identity })
    var waiting = roots.reversed().map { (path: $0, isRoot: true) }
    while let (path, isRoot) = waiting.popLast() {
      try stop.check()
      do {
        let status = try path.status()
        guard status.st_mode & S_IFMT == S_IFDIR else {
          files.append(path)
          stamps.append(FileStamp(status))
          continue
        }
        let isNew = entered.insert(status.identity).inserted
        if isNew { folders.append(path) }
        let children = isNew ? try path.children() : []
        if isRoot, children.isEmpty {
          report.skipped.append(
            AddReport.Skipped(file: path.shown, reason: "The folder has nothing to add.", document: nil))
        }
        waiting += children.reversed().map { ($0, false) }
      } catch {
        report.failed.append(AddReport.Failure(file: path.shown, error: FolioError(error)))
      }
    }
  }
}

extension stat {
  fileprivate var identity: [UInt64] { [UInt64(truncatingIfNeeded: st_dev), UInt64(st_ino)] }
}
