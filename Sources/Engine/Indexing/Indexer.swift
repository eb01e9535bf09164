import FolioCore
import FolioFormats
import FolioInference
import FolioStore
import FolioText
import FolioValues
import Foundation

/// The durable queue that turns files into ready documents. All its state is in the library, so any process can
/// carry on where another stopped.
package struct Indexer: Sendable {
  /// The embedder for a document, by whether it is in English.
  package struct Embedders: Sendable {
    let identity: @Sendable (_ isEnglish: Bool) throws -> String
    let load: @Sendable (_ isEnglish: Bool) async throws -> any Embedder
    let waitForTurn: @Sendable () async throws -> Void

    /// `identity` loads nothing; `load` may ask for consent and download. `waitForTurn` comes before each batch,
    /// and holds it back while the device is hot or low on power.
    package init(
      identity: @escaping @Sendable (Bool) throws -> String,
      load: @escaping @Sendable (Bool) async throws -> any Embedder,
      waitForTurn: @escaping @Sendable () async throws -> Void = {}
    ) {
      self.identity = identity
      self.load = load
      self.waitForTurn = waitForTurn
    }

    func result(forEnglish isEnglish: Bool) async -> Result<any Embedder, FolioError> {
      do {
        return .success(try await load(isEnglish))
      } catch {
        return .failure(FolioError(error))
      }
    }
  }

  /// A document that has been in hand this often when the process died is taken to be the cause.
  private static let mostAttempts: Int = 2

  let file: LibraryFile
  let reader: DocumentReader
  let chunker: Chunker
  /// Nil indexes keywords only.
  var embedders: Embedders?
  let progress: IndexingProgress.Handler?

  package init(
    file: LibraryFile, reader: DocumentReader = DocumentReader(), chunker: Chunker, embedders: Embedders?,
    progress: IndexingProgress.Handler? = nil
  ) {
    self.file = file
    self.reader = reader
    self.chunker = chunker
    self.embedders = embedders
    self.progress = progress
  }

  /// A file that fails leaves nothing behind, and neither does one whose embedder cannot be had.
  package func add(
    _ paths: [URL], avoiding: [URL] = [], password: String? = nil, encoding: String? = nil, tags: [String: String] = [:]
  )
    async throws -> AddReport
  {
    let encoding = try encoding.map(TextEncoding.init(named:))
    let walk = try await offload { stop in
      try file.tidy(stop: stop)
      return try FolderWalk(paths.map { SourcePath($0) }, avoiding: avoiding, stop: stop)
    }
    let run = IndexingRun(self, files: walk.files.count, report: walk.report)
    let order = IndexingRequest(
      password: password, encoding: encoding?.name, tags: tags, wantsVectors: embedders != nil)
    return try await run.perform { queue in
      for path in walk.files { if let job = try await run.admit(path, order: order) { queue(job) } }
    }
  }

  /// Finishes the chosen documents, or all that have not failed. Unattended, it leaves paused ones alone and gives
  /// up on one that keeps killing the process.
  package func resume(_ ids: [String]? = nil, password: String? = nil, unattended: Bool = false) async throws
    -> AddReport
  {
    let (waiting, report) = try await offload { stop in
      try file.tidy(stop: stop)
      var waiting = try unfinished().filter {
        (ids?.contains($0.id) ?? ($0.failure == nil)) && !(unattended && $0.isPaused)
          // To read it again now would leave it without the vectors that it has.
          && !(embedders == nil && $0.awaitsRereading && $0.hasVectors && $0.wantsVectors)
      }
      var report = AddReport()
      if unattended { report.failed = try giveUpOnCrashers(among: &waiting) }
      let order = IndexingRequest(password: password, wantsVectors: embedders != nil)
      // Queueing lifts a pause, even one that came after the list was read.
      try file.queue(waiting.filter { !unattended || $0.failure != nil }.map(\.id), order: order)
      if unattended {
        try file.setWantsVectors(
          embedders != nil, of: waiting.filter { $0.wantsVectors != (embedders != nil) }.map(\.id))
      }
      return (waiting, report)
    }
    // A document has no vectors from its new reading until it is embedded, so these go one at a time, and each only
    // when its embedder is at hand.
    let isLate: (Document) -> Bool = { $0.awaitsRereading && $0.hasVectors }
    var done = try await finish(waiting.filter { !isLate($0) }, report: report)
    for document in waiting.filter(isLate) {
      _ = try await embedders?.load(document.isEnglish)
      done = try await finish([document], report: done)
    }
    return done
  }

  /// Reads the documents again from their originals. Each stays open to questions throughout.
  package func rebuild(_ ids: [String]? = nil) async throws -> AddReport {
    let chosen = try await offload { stop in
      try file.tidy(stop: stop)
      let chosen = try file.documents().filter { ids?.contains($0.id) ?? true }
      try file.queue(chosen.map(\.id), order: IndexingRequest(wantsVectors: embedders != nil), rereading: true)
      return chosen
    }
    return try await finish(chosen, report: AddReport())
  }

  /// The documents that `resume` has work for. Blocks.
  package func unfinished() throws -> [Document] {
    try file.documents().filter { try $0.needsReading || !$0.isAskable || needsVectors($0) }
      + file.pendingEditions().filter { embedders != nil || !$0.wantsVectors }
  }

  func needsVectors(_ document: Document) throws -> Bool {
    guard let embedders else { return false }
    return try document.embedder == nil || document.embedder != embedders.identity(document.isEnglish)
  }

  private func finish(_ documents: [Document], report: AddReport) async throws -> AddReport {
    try await IndexingRun(self, files: documents.count, report: report).perform { queue in
      for document in documents { queue(Job(document, file: document.name, isFresh: false)) }
    }
  }

  private func giveUpOnCrashers(among waiting: inout [Document]) throws -> [AddReport.Failure] {
    let crashers = waiting.filter { $0.attempts >= Self.mostAttempts && $0.state == .queued }
    waiting.removeAll(where: crashers.contains)
    let error = FolioError(.failed, "Folio stopped each time that it read this file.", next: "Retry it, or remove it.")
    return try crashers.map { document in
      try file.fail(document.id, with: error)
      return AddReport.Failure(file: document.name, error: error)
    }
  }
}
