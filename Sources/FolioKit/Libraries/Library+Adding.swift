import FolioCore
import FolioIndexing
import FolioText
import Foundation

extension Library {
  /// Adds one file and gives its document, whether it is new or the library had it already.
  @discardableResult
  public func add(_ url: URL, options: AddOptions = AddOptions(), progress: IndexingProgress.Handler? = nil)
    async throws -> Document
  {
    var isFolder: ObjCBool = false
    if FileManager.default.fileExists(atPath: url.path, isDirectory: &isFolder), isFolder.boolValue {
      throw FolioError(.usage, "\(url.relativePath) is a folder.", next: "Name one file, or add the folder first.")
    }
    let report = try await add([url], options: options, progress: progress)
    if let failure = report.failed.first {
      throw FolioError(
        failure.error.code, "\(failure.file): \(failure.error.cause)", next: failure.error.nextStep,
        remedy: failure.error.remedy)
    }
    guard let document = report.added.first ?? report.skipped.first?.document else { throw FolioError.documentRemoved }
    return document
  }

  /// Adds files and folders. A file that fails is reported and leaves nothing behind; the others stay added.
  /// If the task is cancelled or the process dies, `resume` finishes all that had been copied in.
  public func add(_ urls: [URL], options: AddOptions = AddOptions(), progress: IndexingProgress.Handler? = nil)
    async throws -> AddReport
  {
    try await indexer(quick: options.isQuick, progress: progress)
      .add(urls, avoiding: ownFolders, password: options.password, encoding: options.encoding, tags: options.tags)
  }

  /// Finishes what is queued or paused, and gives vectors to documents that have none or those of another embedder.
  /// A document that failed is tried again only when it is among `documents`.
  ///
  /// Set `unattended` when no one asked, as at an app's launch: paused documents then stay so, and one that has
  /// twice been in hand when the process died is marked as failed.
  @discardableResult
  public func resume(
    _ documents: [Document]? = nil, quick: Bool = false, password: String? = nil, unattended: Bool = false,
    progress: IndexingProgress.Handler? = nil
  ) async throws -> AddReport {
    try await indexer(quick: quick, progress: progress).resume(
      documents?.map(\.id), password: password, unattended: unattended)
  }

  /// The documents that `resume` has work for, and those that failed.
  package func unfinishedDocuments() async throws -> [Document] {
    let indexer = try indexer(quick: false, progress: nil)
    return try await offload { _ in try indexer.unfinished() }
  }

  /// Stops the work on documents, in whichever process it runs, until they are resumed.
  public func pause(_ documents: [Document]) async throws {
    try await offload { [file] _ in try file.pause(documents.map(\.id)) }
  }

  /// Takes documents out of the queue. One that can already be asked stays as it is; any other is removed.
  public func cancel(_ documents: [Document]) async throws {
    try await offload { [file] stop in
      let current = try documents.compactMap { try file.document(id: $0.id) }
      try file.remove(current.filter { !$0.isAskable }.map(\.id), stop: stop)
      try file.dropWork(current.filter(\.isAskable).map(\.id))
    }
  }

  /// Reads documents again from their stored originals, with today's readers and settings. History, highlights
  /// and reading positions are kept, and the documents can be asked meanwhile.
  @discardableResult
  package func rebuild(_ documents: [Document]? = nil, quick: Bool = false, progress: IndexingProgress.Handler? = nil)
    async throws -> AddReport
  {
    try await indexer(quick: quick, progress: progress).rebuild(documents?.map(\.id))
  }

  var ownFolders: [URL] { [folio.paths.libraries, folio.paths.keys, folio.paths.models] }

  func indexer(quick: Bool, progress: IndexingProgress.Handler?) throws -> Indexer {
    let embedders = Indexer.Embedders(
      identity: { [folio] in try folio.encoders.embedderIdentity(forEnglish: $0) },
      load: { [folio] in try await folio.encoders.embedder(forEnglish: $0) },
      waitForTurn: { [folio] in try await folio.models.registry.monitor.waitUntilIndexingMayRun() })
    return Indexer(
      file: file,
      chunker: try Chunker(
        size: folio.settings.file.value(.passageSize), overlap: folio.settings.file.value(.passageOverlap)),
      embedders: quick ? nil : embedders, progress: progress)
  }
}
