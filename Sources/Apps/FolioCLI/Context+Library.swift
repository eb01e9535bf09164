import FolioCore
import FolioKit
import Foundation

extension Context {
  /// The library that `--library` names, or else the active one. `creating` makes the first library if there is none.
  func library(creating: Bool = false) async throws -> Library {
    if let library = try await libraryIfAny() { return library }
    guard creating else {
      throw FolioError(.notFound, "There are no documents yet.", next: "Add one with `folio add FILE`.")
    }
    return keeping(try await folio.activeLibrary())
  }

  func libraryIfAny() async throws -> Library? {
    if let name = self[.library] { return keeping(try await folio.library(named: name)) }
    return try await folio.activeLibraryIfAny().map(keeping)
  }

  /// Adds one file, with progress, and gives its document whether it is new or was there already.
  func add(_ path: String, to library: Library, options: AddOptions = AddOptions()) async throws -> Document {
    defer { console.endProgress() }
    return try await library.add(file(at: path), options: options, progress: indexingProgress())
  }

  /// An empty path, as from an unset shell variable, must not mean the current folder.
  func file(at path: String) throws -> URL {
    guard !path.isEmpty else { throw misuse("A path cannot be empty.") }
    return URL(fileURLWithPath: path)
  }

  /// Shows the furthest stage that has begun. The earlier ones run ahead of it, and would make the line flicker.
  /// It gives way when it has fallen silent, as it does while a long scan is read.
  func indexingProgress() -> IndexingProgress.Handler {
    let stages: [(stage: IndexingProgress.Stage, verb: String)] = [
      (.copying, "Copying"), (.reading, "Reading"), (.embedding, "Indexing"),
    ]
    let furthest = Locked((rank: 0, at: ContinuousClock.now))
    return { [console] progress in
      let rank = stages.firstIndex { $0.stage == progress.stage } ?? 0
      let isFurthest = furthest.withLock { furthest in
        if rank >= furthest.rank || .now - furthest.at > .seconds(3) { furthest = (rank, .now) }
        return furthest.rank == rank
      }
      guard isFurthest else { return }
      // The first pages say little about the pace of the rest.
      let isMeasured = progress.fraction > 0.01
      let count =
        progress.totalFiles > 1
        ? "[\(min(progress.finishedFiles + 1, progress.totalFiles))/\(progress.totalFiles)] " : ""
      console.progress(
        "\(count)\(stages[rank].verb) \(progress.name)",
        fraction: progress.fraction > 0 ? progress.fraction : progress.stageFraction,
        detail: (isMeasured ? progress.timeLeft : nil).map { "\($0.roughly) left" } ?? "")
    }
  }

  /// The documents that the words name, each once.
  func documents(_ words: [String], in library: Library) async throws -> [Document] {
    let all = try await library.documents()
    var seen: Set<String> = []
    return try words.map(all.one(matching:)).filter { seen.insert($0.id).inserted }
  }
}
