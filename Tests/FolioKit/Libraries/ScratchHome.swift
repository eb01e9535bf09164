import FolioKit
import Foundation
import TestSupport

/// A Folio with a data folder of its own, and files to add to it.
struct ScratchHome {
  let scratch: ScratchFolder
  let folio: Folio

  init() throws {
    scratch = try ScratchFolder()
    folio = try Self.open(scratch["home"])
  }

  static func open(_ home: URL, passphrase: String = "") throws -> Folio {
    let environment = ["FOLIO_KEY_STORE": "file", "FOLIO_PASSPHRASE": passphrase]
    return try Folio.open(Folio.Configuration(home: home, environment: environment))
  }

  @discardableResult
  func add(_ text: String, as name: String, to library: Library, tags: [String: String] = [:]) async throws -> Document
  {
    let path = "\(UUID().uuidString)/\(name)"
    try FileManager.default.createDirectory(
      at: scratch[path].deletingLastPathComponent(), withIntermediateDirectories: true)
    return try await library.add(scratch.write(text, to: path), options: AddOptions(isQuick: true, tags: tags))
  }

  /// A closed library with one document, and the path of its file.
  func stockedLibrary(_ name: String = "Books", text: String = "The heron stood in the reeds.") async throws -> URL {
    let library = try await folio.createLibrary(named: name)
    try await add(text, as: "heron.txt", to: library)
    return library.file.url
  }

  func files() throws -> [String] {
    try FileManager.default.subpathsOfDirectory(atPath: folio.paths.home.path).sorted()
  }
}

/// The code of the `FolioError` that the work throws.
func failureCode(_ work: () async throws -> some Any) async -> FolioError.Code? {
  do {
    _ = try await work()
    return nil
  } catch {
    return (error as? FolioError)?.code
  }
}
