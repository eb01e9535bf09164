import FolioCore
import FolioIndexing
import FolioInference
import FolioSecrets
import FolioText
import FolioValues
import Foundation
import TestSupport

@testable import FolioStore

/// Lets a test act in the middle of embedding. FolioKit's tests index with the real encoder.
struct ScriptedEmbedder: Embedder {
  var identity: String = "scripted"
  /// Called before each batch, with its number from 1.
  var beforeBatch: @Sendable (Int) async throws -> Void = { _ in }
  let batches: Locked<[Int]> = Locked([])

  var embeddedCount: Int { batches.withLock { $0.reduce(0, +) } }

  func embed(_ texts: [String], as role: EmbeddingRole) async throws -> [[Float]] {
    try await beforeBatch(batches.withLock { $0.count + 1 })
    batches.withLock { $0.append(texts.count) }
    return texts.map { [1, Float($0.utf8.count)] }
  }
}

/// A library and a folder of files to add to it.
struct Workshop {
  let scratch: ScratchFolder
  let folder: LibraryFolder
  let entry: LibraryEntry
  let file: LibraryFile

  init() throws {
    scratch = try ScratchFolder()
    folder = LibraryFolder(url: scratch["libraries"], secrets: FileSecretStore(folder: scratch["keys"]))
    entry = try folder.create(named: "Test")
    file = try folder.open(entry)
    try FileManager.default.createDirectory(at: scratch["in"], withIntermediateDirectories: true)
  }

  /// Each has connections of its own, as another process would.
  func indexer(_ embedder: ScriptedEmbedder? = nil, progress: IndexingProgress.Handler? = nil) throws -> Indexer {
    let embedders = embedder.map { embedder in
      Indexer.Embedders(identity: { _ in embedder.identity }, load: { _ in embedder })
    }
    return Indexer(file: try folder.open(entry), chunker: Chunker(), embedders: embedders, progress: progress)
  }

  /// A text with one short passage on each page.
  @discardableResult
  func book(_ name: String, pages: Int = 2) throws -> URL {
    try scratch.write((1...pages).map { "The \(name) has page \($0)." }.joined(separator: "\u{C}"), to: "in/\(name)")
  }

  func askable() async throws -> [String] { try await file.read(Scope()) { $0.documents.map(\.name) } }

  func rows(in table: String) throws -> Int? {
    try file.read { try $0.value("SELECT count(*) FROM \(table)", as: \.int) }
  }

  /// Leaves a file as a process would that died just after copying it in.
  func queue(_ url: URL) throws -> String {
    var parts = [Array(try Data(contentsOf: url))]
    let arrival = Arrival(
      name: url.lastPathComponent, origin: url.path, size: parts[0].count, hash: try SHA256Hasher.digest(of: parts[0]))
    _ = try file.copy(arrival, order: IndexingRequest(wantsVectors: true)) { parts.popLast() }
    try FileManager.default.removeItem(at: url)
    return arrival.id
  }
}
