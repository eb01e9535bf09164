import FolioCore
import FolioStore
import FolioValues

/// One call of `add`, `resume` or `rebuild`. Copying, reading and embedding run side by side: the files are soon
/// safe in the library, and the encoder never waits for a parser.
final class IndexingRun: Sendable {
  /// The embedder's fault, not a document's.
  struct EmbedderFailure: Error {
    let cause: any Error
    /// False when it could not even be loaded.
    let hadStarted: Bool
  }

  let indexer: Indexer
  let meter: ProgressMeter
  let report: Locked<AddReport>
  /// By content hash, the path under which each document was first named.
  let named: Locked<[String: (path: String, id: String)]> = Locked([:])
  /// What this run copied in and has not finished.
  let fresh: Locked<Set<String>> = Locked([])

  var file: LibraryFile { indexer.file }

  init(_ indexer: Indexer, files: Int, report: AddReport) {
    self.indexer = indexer
    self.report = Locked(report)
    meter = ProgressMeter(
      files: files, lastStage: indexer.embedders == nil ? .reading : .embedding, handler: indexer.progress)
  }

  func perform(_ source: @escaping @Sendable (_ queue: (Job) -> Void) async throws -> Void) async throws -> AddReport {
    let (unread, toRead) = AsyncStream<Job>.makeStream()
    let (unembedded, toEmbed) = AsyncStream<(Job, Document)>.makeStream()
    do {
      try await withThrowingTaskGroup(of: Void.self) { stages in
        stages.addTask {
          defer { toRead.finish() }
          try await source { toRead.yield($0) }
        }
        stages.addTask {
          defer { toEmbed.finish() }
          for await job in unread {
            try await self.attempt(job) {
              if let document = try await self.read(job) { toEmbed.yield((job, document)) }
            }
          }
        }
        stages.addTask { try await self.embedAll(unembedded) }
        for try await _ in stages {}
      }
    } catch let failure as EmbedderFailure {
      try Task.checkCancellation()
      if !failure.hadStarted { try await offload { [self] in try file.remove(fresh.withLock { Array($0) }, stop: $0) } }
      throw failure.cause
    }
    try Task.checkCancellation()
    var report = report.withLock { $0 }
    report.added.sort { $0.key < $1.key }
    return report
  }

  /// The document as it now stands. Blocks.
  func current(_ job: Job) throws -> Document {
    guard let document = try file.document(id: job.id), document.key == job.key else {
      throw FolioError.documentRemoved
    }
    if document.isPaused { throw Halted() }
    return document
  }

  func finish(_ job: Job) async throws {
    let document = try await offload { [file] in try file.document(id: file.publishIfEdition(job.id, stop: $0)) }
    guard let document else { throw FolioError.documentRemoved }
    fresh.withLock { _ = $0.remove(job.id) }
    report.withLock { $0.added.append(document) }
    meter.finish(job.id)
  }

  /// What is wrong with one document costs only that document. Anything else ends the run, and loses nothing.
  func attempt(_ job: Job, _ work: () async throws -> Void) async throws {
    do {
      try Task.checkCancellation()
      try await work()
    } catch is Halted {
      try await finish(job)
    } catch let error as FolioError {
      try Task.checkCancellation()
      try await offload { [self] stop in
        // This throws when the fault is the library's own.
        guard let document = try file.document(id: job.id), document.key == job.key else { return }
        if job.isFresh, !document.isAskable {
          try file.remove([job.id], stop: stop)
        } else if error.code != .noSpace {
          try file.fail(job.id, with: error)
        }
      }
      report.withLock { $0.failed.append(AddReport.Failure(file: job.file, error: error)) }
      meter.finish(job.id)
    }
  }
}
