import FolioCore
import FolioInference
import FolioStore
import FolioValues

extension IndexingRun {
  /// Enough to fill the encoder's cores, and no more than a stop can afford to lose: about two seconds' work.
  private static let batchSize: Int = 256

  /// Below this many passages a document cannot keep the encoder's cores busy, so the next one starts beside it.
  private static let smallDocument: Int = 128

  /// Embeds documents as they are read, loading each embedder when it is first needed.
  func embedAll(_ jobs: AsyncStream<(Job, Document)>) async throws {
    guard let embedders = indexer.embedders else { return }
    try await withThrowingTaskGroup(of: Void.self) { group in
      var running = 0
      var loaded: [Bool: Result<any Embedder, FolioError>] = [:]
      var stranded: [(job: Job, error: FolioError)] = []
      for await (job, document) in jobs {
        let isEnglish = document.isEnglish
        let result = if let known = loaded[isEnglish] { known } else { await embedders.result(forEnglish: isEnglish) }
        loaded[isEnglish] = result
        switch result {
        case .success(let embedder):
          group.addTask { try await self.attempt(job) { try await self.embed(job, with: embedder) } }
          running += 1
          while running > (document.passages < Self.smallDocument ? 1 : 0) {
            try await group.next()
            running -= 1
          }
        case .failure(let error):
          // Someone may well decline the large multilingual model, and still want the rest of the folder.
          if isEnglish {
            try await group.waitForAll()
            throw EmbedderFailure(cause: error, hadStarted: false)
          }
          stranded.append((job, error))
          meter.finish(job.id)
        }
      }
      try await group.waitForAll()
      try await giveUp(on: stranded)
    }
  }

  /// Takes out the new documents that have no embedder. Where that is all of them, the run as a whole has failed.
  private func giveUp(on stranded: [(job: Job, error: FolioError)]) async throws {
    try Task.checkCancellation()
    guard let first = stranded.first else { return }
    if report.withLock({ $0.added.isEmpty }) { throw EmbedderFailure(cause: first.error, hadStarted: false) }
    try await offload { [file] in try file.remove(stranded.filter(\.job.isFresh).map(\.job.id), stop: $0) }
    report.withLock { $0.failed += stranded.map { AddReport.Failure(file: $0.job.file, error: $0.error) } }
  }

  /// Gives a document its vectors, from where they stop. Fetching and storing overlap with the encoder's work.
  private func embed(_ job: Job, with base: any Embedder) async throws {
    let lease = try await file.lease(job.key)
    defer { lease.release() }
    let earlier = try await offload { [file] _ in try file.earlierVectors(for: job.key, embedder: base.identity) }
    let embedder: any Embedder = earlier.map { ReusingEmbedder(base: base, earlier: $0) } ?? base
    try await Trace.timed("embed \(job.name)") {
      var batch = try await fetch(job, for: embedder, from: nil)
      meter.report(.embedding, id: job.id, name: job.name, done: batch.first, of: batch.total)
      var vectors = try await self.vectors(for: batch, from: embedder)
      var next = try await fetch(job, for: embedder, from: batch.first + batch.texts.count)
      while !next.texts.isEmpty {
        let working = next
        async let made = self.vectors(for: working, from: embedder)
        try await store(vectors, for: batch, of: job)
        next = try await fetch(job, for: embedder, from: working.first + working.texts.count)
        (batch, vectors) = (working, try await made)
      }
      try await store(vectors, for: batch, of: job)
      try await offload { [file] _ in try file.finishEmbedding(job.id) }
    }
    try await finish(job)
  }

  private func fetch(_ job: Job, for embedder: any Embedder, from first: Int?) async throws -> EmbeddingBatch {
    try Task.checkCancellation()
    return try await offload { [self] _ in
      let document = try current(job)
      // Another process has finished it, or the person wants no more done.
      guard document.wantsVectors || !document.isAskable else { throw Halted() }
      let batch = try file.embeddingBatch(
        document: job.key, embedder: embedder.identity, from: first, limit: Self.batchSize)
      guard let batch else { throw FolioError.documentRemoved }
      return batch
    }
  }

  private func store(_ vectors: [[Float]], for batch: EmbeddingBatch, of job: Job) async throws {
    try await offload { [file] _ in try file.store(vectors, for: batch) }
    meter.report(.embedding, id: job.id, name: job.name, done: batch.first + vectors.count, of: batch.total)
  }

  private func vectors(for batch: EmbeddingBatch, from embedder: any Embedder) async throws -> [[Float]] {
    guard !batch.texts.isEmpty else { return [] }
    try await indexer.embedders?.waitForTurn()
    do {
      let vectors = try await embedder.embed(batch.texts, as: .passage)
      guard vectors.count == batch.texts.count, Set(vectors.map(\.count)).count == 1 else {
        throw FolioError(
          .failed, "The embedder's vectors do not match the passages.", next: "Resume the indexing to try again.",
          remedy: .resumeIndexing)
      }
      return vectors
    } catch {
      throw EmbedderFailure(cause: error, hadStarted: true)
    }
  }
}
