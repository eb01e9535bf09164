import FolioCore
import FolioIndexing
import FolioStore
import Foundation

extension Library {
  /// Adds files and folders, and remembers them with the options for `refresh`.
  @discardableResult
  public func link(_ urls: [URL], options: AddOptions = AddOptions(), progress: IndexingProgress.Handler? = nil)
    async throws -> RefreshReport
  {
    try await refresher(progress).link(urls, options: options)
  }

  /// Adds the links' new files, reads changed ones again, follows renames, and takes out what was deleted. What the
  /// person wrote about a deleted file is kept, and a folder that is missing removes nothing.
  @discardableResult
  public func refresh(progress: IndexingProgress.Handler? = nil) async throws -> RefreshReport {
    try await refresher(progress).refresh()
  }

  /// Refreshes now and after each change, until the task is cancelled.
  package func watch(progress: IndexingProgress.Handler?, onRefresh: (RefreshReport) throws -> Void) async throws {
    try await refresher(progress).watch(onRefresh)
  }

  /// The files and folders that the library follows, oldest first.
  public func links() async throws -> [LinkedPath] {
    try await offload { [file] _ in
      let (origins, files) = (try file.origins(), try file.linkedFiles().filter { $0.stamp.size > 0 })
      return try file.links().map { link in
        LinkedPath(
          id: link.key, path: link.path, documents: origins.count { $0.link == link.key },
          failed: files.filter { $0.link == link.key }.compactMap { file in
            file.failure.map { AddReport.Failure(file: file.path, error: $0) }
          })
      }
    }
  }

  /// Stops following a file or folder. Its documents stay as they are.
  public func unlink(_ link: LinkedPath) async throws {
    let lease = try await file.leaseLinks()
    defer { lease.release() }
    try await offload { [file] _ in try file.removeLink(link.id) }
  }

  /// The paths of the deleted files whose highlights, history and the like are kept.
  package func keptFiles() async throws -> [String] { try await offload { [file] _ in try file.keptFiles() } }

  package func purgeKeptFiles() async throws { try await offload { [file] in try file.purgeKept(stop: $0) } }

  private func refresher(_ progress: IndexingProgress.Handler?) throws -> Refresher {
    Refresher(try indexer(quick: false, progress: progress), avoiding: ownFolders)
  }
}
