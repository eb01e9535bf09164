import FolioCore
import FolioFormats
import FolioStore
import FolioValues
import Foundation

/// Brings a library into step with its links.
package struct Refresher: Sendable {
  private let indexer: Indexer
  private let avoiding: [URL]

  private var file: LibraryFile { indexer.file }

  /// `avoiding` names Folio's own folders.
  package init(_ indexer: Indexer, avoiding: [URL] = []) {
    self.indexer = indexer
    self.avoiding = avoiding
  }

  /// Remembers files and folders, and refreshes those alone.
  package func link(_ urls: [URL], options: AddOptions) async throws -> RefreshReport {
    let order = IndexingRequest(
      password: options.password, encoding: try options.encoding.map(TextEncoding.init(named:))?.name,
      tags: options.tags, wantsVectors: !options.isQuick)
    let (keys, failed) = try await offload { _ in
      var (keys, failed): (Set<Int>, [AddReport.Failure]) = ([], [])
      for url in urls {
        let path = SourcePath(url.standardizedFileURL.path)
        do {
          let isFolder = try path.status().st_mode & S_IFMT == S_IFDIR
          let inode = try FileStamp((isFolder ? path : path.parent).status()).inode
          keys.insert(try file.link(path.absolute, isFolder: isFolder, folderInode: inode, order: order))
        } catch {
          failed.append(AddReport.Failure(file: url.relativePath, error: FolioError(error)))
        }
      }
      return (keys, failed)
    }
    var report = try await refresh { keys.contains($0.key) }.report
    report.failed = failed + report.failed
    return report
  }

  package func refresh() async throws -> RefreshReport { try await refresh { _ in true }.report }

  /// Refreshes now and after each change, until the task is cancelled.
  package func watch(_ onRefresh: (RefreshReport) throws -> Void) async throws {
    let watcher = try FolderWatcher()
    while true {
      let (report, folders) = try await refresh(outlastsObstacles: true) { _ in true }
      // What changed in a folder before it was watched is found by looking once more.
      let isWider = try watcher.watch(folders)
      try onRefresh(report)
      if !isWider { try await offload { try watcher.wait(stop: $0) } }
    }
  }

  private func refresh(outlastsObstacles: Bool = false, where isChosen: @escaping @Sendable (LinkRecord) -> Bool)
    async throws -> (
      report: RefreshReport, folders: [SourcePath]
    )
  {
    let lease = try await file.leaseLinks()
    defer { lease.release() }
    let listings = try await Trace.timed("list the links") {
      try await offload { stop in
        try file.links().filter(isChosen).map { link in
          let listing = try LinkListing(link, avoiding: avoiding, remembered: file.linkedFiles, stop: stop)
          return (listing: listing, digest: try listing.digest())
        }
      }
    }
    var report = RefreshReport()
    if listings.contains(where: { $0.digest != $0.listing.link.digest }) {
      try await offload { _ in try file.save(listings.map { ($0.listing.link, nil) }) }
      var run = RefreshRun(indexer, listings: listings.map(\.listing))
      try await run.perform()
      report = run.report
      if let obstacle = run.obstacle, !report.hasChanges, !outlastsObstacles { throw obstacle }
      if run.isComplete { try await offload { _ in try file.save(listings.map { ($0.listing.link, $0.digest) }) } }
    }
    for (listing, _) in listings {
      // A symbolic link that leads nowhere is not worth a failure at each refresh.
      report.failed += listing.unseen.filter { $0.error.code != .notFound || $0.file == listing.link.path }
      report.otherFiles += listing.otherFiles
    }
    report.links = listings.count
    return (report, listings.flatMap(\.listing.folders))
  }
}
