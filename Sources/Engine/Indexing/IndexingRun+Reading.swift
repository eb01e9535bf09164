import FolioCore
import FolioFormats
import FolioStore
import FolioText
import FolioValues

extension IndexingRun {
  /// How often a reading looks to see whether its document was paused or removed.
  private static let lookInterval: Duration = .milliseconds(250)

  /// Reads a document's pages and indexes their keywords. Gives the document if it still needs vectors.
  func read(_ job: Job) async throws -> Document? {
    let lease = try await file.lease(job.key)
    defer { lease.release() }
    let waiting: Document? = try await Trace.timed("read \(job.name)") {
      try await offload { [self] stop in
        var document = try current(job)
        if document.needsReading {
          try readPages(of: document, job: job, stop: stop)
          document = try current(job)
        }
        if try indexer.needsVectors(document) { return document }
        if !document.isAskable { try file.finishWithKeywords(job.id) }
        if document.wantsVectors, document.hasVectors { try file.finishEmbedding(job.id) }
        return nil
      }
    }
    if let waiting { meter.expect(waiting.passages, for: job.id) } else { try await finish(job) }
    return waiting
  }

  private func readPages(of document: Document, job: Job, stop: StopSignal) throws {
    try file.setAttempts(document.attempts + 1, of: job.id)
    let original = try StoredOriginal(of: job.id, in: file)
    var draft = DocumentDraft(of: job.id, in: file)
    var looked = ContinuousClock.now
    let recognized = RecognizedPages { [file] in
      try file.recognizedPage($0, of: job.id)
    } store: { [self] number, record in
      try file.keepRecognizedPage(number, record: record, of: job.id)
      // A scan's pages arrive only when the last is recognised, which is too late to notice a pause.
      guard try current(job).needsReading else { throw Halted() }
    }
    do {
      meter.report(.reading, id: job.id, name: job.name, done: 0, of: 1)
      let details = try indexer.reader.read(
        original, name: job.name, password: original.password,
        encoding: file.encoding(of: job.id).flatMap(TextEncoding.init(label:)), stop: stop, recognized: recognized
      ) {
        done, total in
        meter.report(.reading, id: job.id, name: job.name, done: done, of: total)
      } onPage: { content in
        try draft.append(content.page)
        guard .now - looked > Self.lookInterval else { return }
        guard try current(job).needsReading else { throw Halted() }
        looked = .now
      }
      try PassageBuilder(chunker: indexer.chunker).finish(&draft, details: details, stop: stop)
      meter.report(.reading, id: job.id, name: job.name, done: 1, of: 1)
    } catch let error where error is CancellationError || error is Halted {
      try file.setAttempts(document.attempts, of: job.id)
      throw error
    }
  }
}
