import FolioCore
import FolioFormats
import FolioStore
import FolioValues
import Foundation

/// One refresh of links in which something has changed. A stop at any point leaves the rest for the next.
struct RefreshRun: Sendable {
  /// In nanoseconds: a file must have been left alone for so long before it is read.
  private static let settlingTime: Int = 500_000_000
  /// Failures that say nothing of a file's content, so that the next refresh tries it again.
  private static let passing: Set<FolioError.Code> = [
    .unreadable, .notFound, .noSpace, .consentNeeded, .offline,
    .unreachable, .connectionLost,
  ]

  private(set) var report: RefreshReport = RefreshReport()
  /// False when a file is to be tried again.
  private(set) var isComplete: Bool = true
  /// What stopped the indexing of some files, and is no fault of theirs.
  private(set) var obstacle: FolioError?

  private let indexer: Indexer
  private let listings: [Int: LinkListing]
  /// Of links that overlap, the first has the file.
  private var found: [LinkedFile] = []
  private var sources: [String: SourcePath] = [:]

  private var file: LibraryFile { indexer.file }

  init(_ indexer: Indexer, listings: [LinkListing]) {
    self.indexer = indexer
    self.listings = Dictionary(listings.map { ($0.link.key, $0) }) { first, _ in first }
    for listing in listings {
      for (source, stamp) in listing.files where sources.updateValue(source, forKey: source.absolute) == nil {
        found.append(LinkedFile(path: source.absolute, link: listing.link.key, stamp: stamp))
      }
    }
  }

  mutating func perform() async throws {
    let before = try await offload { [file] _ in
      Dictionary(try file.linkedFiles().map { ($0.path, $0) }) { first, _ in first }
    }
    let unchanged = found.compactMap { found in
      before[found.path].flatMap { $0.stamp.version == found.stamp.version ? $0 : nil }
    }
    let changed = try await hashed(found.filter { before[$0.path]?.stamp.version != $0.stamp.version })
    let plan = try await offload { [self] _ in
      try RefreshPlan(
        documents: file.origins(), changed: changed.filter { $0.failure == nil }, unchanged: unchanged, before: before,
        isGone: { isGone($0.path, of: $0.link, before) }, resembles: resembles)
    }
    try await record(changed.filter { $0.failure != nil }, wasRead: { before[$0.path]?.hash != nil })
    try await rearrange(by: plan, forgetting: before.values.filter { isGone($0.path, of: $0.link, before) }.map(\.path))

    let editions = plan.editions.map { document, file, _ in
      var order = order(for: file)
      (order.replaces, order.wantsVectors) = (document.key, order.wantsVectors || document.hasVectors)
      if document.link != nil { order.tags = [:] }
      return (file, order)
    }
    let kept = Set(plan.editions.filter(\.document.isKept).map(\.document.id))
    for document in try await index(editions) {
      if kept.contains(document.id) { report.added.append(document) } else { report.updated.append(document) }
    }
    report.added += try await index(plan.additions.map { ($0, order(for: $0)) })
    report.renamed.removeAll { renamed in report.updated.contains { $0.id == renamed.id } }
  }

  private func order(for file: LinkedFile) -> IndexingRequest {
    var order = listings[file.link]?.link.order ?? IndexingRequest(wantsVectors: false)
    order.stamp = file.stamp
    return order
  }

  private func isGone(_ path: String, of link: Int?, _ before: [String: LinkedFile]) -> Bool {
    sources[path] == nil
      && link.flatMap { listings[$0] }?.showsDeleted(path, device: before[path]?.stamp.device) == true
  }

  private func open(_ file: LinkedFile) throws -> SourceFile {
    try SourceFile(sources[file.path] ?? SourcePath(file.path), limits: indexer.reader.limits, order: order(for: file))
  }

  private func hashed(_ files: [LinkedFile]) async throws -> [LinkedFile] {
    let now = Int(Date().timeIntervalSince1970 * 1e9)
    let age = files.map { now &- $0.stamp.modified }.filter { $0.magnitude < Self.settlingTime }.min()
    if let age { try await Task.sleep(for: .nanoseconds(Self.settlingTime - max(age, 0))) }
    return try await offload { [self] stop in
      try files.map { file in
        var file = file
        do { file.hash = try open(file).arrival(stop: stop).hash } catch let error as FolioError {
          file.failure = error
        }
        return file
      }
    }
  }

  /// Whether most of the lines with which a document opens are in the file, as git tells a rename.
  private func resembles(_ document: DocumentOrigin, _ other: LinkedFile) -> Bool {
    func lines(_ bytes: [UInt8]?) -> Set<ArraySlice<UInt8>> { Set(bytes?.split { $0 == 0x0A || $0 == 0x0D } ?? []) }
    // What cannot be read resembles nothing: the file is then added, and the document's notes are kept.
    let old = lines(try? StoredOriginal(of: document.id, in: file).bytes(from: 0, upTo: StoredOriginal.partSize))
    let new = lines(try? open(other).bytes(from: 0, upTo: StoredOriginal.partSize))
    return 2 * old.intersection(new).reduce(0) { $0 + $1.count } > old.reduce(0) { $0 + $1.count }
  }

  private mutating func rearrange(by plan: RefreshPlan, forgetting paths: [String]) async throws {
    let moves = plan.moves.map { ($0, $1, $0.link == nil ? order(for: $1).tags : [:]) }
    (report.renamed, report.removed) = try await offload { [file] stop in
      let removed = try plan.removals.compactMap { try file.document(id: $0.id) }
      try file.takeOut(removed.map(\.id), stop: stop)
      try file.follow(moves)
      for case (let document, _, let copy?) in plan.editions { try file.makeEdition(copy.key, of: document.key) }
      try file.save(plan.settled, forgetting: paths)
      let renamed = plan.moves.filter { $0.document.path != $0.file.path }
      return (try renamed.compactMap { try file.document(id: $0.document.id) }, removed)
    }
  }

  private mutating func index(_ all: [(file: LinkedFile, order: IndexingRequest)]) async throws -> [Document] {
    var documents: [Document] = []
    for (wantsVectors, files) in Dictionary(grouping: all, by: \.order.wantsVectors) {
      var indexer = indexer
      if !wantsVectors { indexer.embedders = nil }
      let run = IndexingRun(indexer, files: files.count, report: AddReport())
      let done: AddReport
      do {
        done = try await run.perform { [sources] queue in
          for (file, order) in files {
            if let job = try await run.admit(sources[file.path] ?? SourcePath(file.path), order: order) { queue(job) }
          }
        }
      } catch let error as FolioError {
        // An embedder that cannot be had for some files must not hold up the others for good.
        (obstacle, isComplete) = (error, false)
        documents += run.report.withLock { $0.added }
        let waiting = files.first { file, _ in !documents.contains { $0.origin == file.path } }
        report.failed.append(AddReport.Failure(file: waiting?.file.path ?? "", error: error))
        continue
      }
      let failures = Dictionary(done.failed.map { ($0.file, $0.error) }) { first, _ in first }
      let editions = Set(files.filter { $0.order.replaces != nil }.map(\.file.path))
      try await record(
        files.map { file, _ in
          var file = file
          file.failure = failures[file.path]
          return file
        }, wasRead: { editions.contains($0.path) })
      documents += done.added
      report.skipped += done.skipped
    }
    return documents
  }

  /// `wasRead` says whether an earlier edition of the file is in the library.
  private mutating func record(_ files: [LinkedFile], wasRead: (LinkedFile) -> Bool) async throws {
    for file in files {
      guard let error = file.failure else { continue }
      if wasRead(file) {
        let kept = FolioError(
          error.code, "\(error.cause) Its last edition stays.", next: error.nextStep, remedy: error.remedy)
        report.failed.append(AddReport.Failure(file: file.path, error: kept))
      } else if file.stamp.size == 0 {
        // A note that has just been made.
        report.skipped.append(AddReport.Skipped(file: file.path, reason: error.cause, document: nil))
      } else {
        report.failed.append(AddReport.Failure(file: file.path, error: error))
      }
    }
    let lasting = files.filter { $0.failure.map { Self.passing.contains($0.code) } != true }
    isComplete = isComplete && lasting.count == files.count
    try await offload { [file] _ in try file.save(lasting) }
  }
}
