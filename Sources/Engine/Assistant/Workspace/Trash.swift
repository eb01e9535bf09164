import FolioCore
import Foundation

/// Deleted files, each under `.trash/<time>/` with its old path, where a file browser can find them too.
struct Trash: Sendable {
  private static let folder: String = ".trash"

  let sandbox: Sandbox

  func keep(_ data: Data, from path: WorkspacePath, at date: Date) throws {
    let taken = Set(try batches())
    var milliseconds = Int(date.timeIntervalSince1970 * 1000)
    while taken.contains(String(milliseconds)) { milliseconds += 1 }
    try AtomicFile.write(data, to: sandbox.url([Self.folder, String(milliseconds)] + path.parts))
  }

  /// Newest first.
  func files() throws -> [TrashedFile] {
    try batches().reversed().flatMap { batch -> [TrashedFile] in
      guard let milliseconds = Int(batch) else { return [] }
      return try WorkspaceFolder.all.flatMap { try sandbox.paths(in: $0, under: [Self.folder, batch]) }.map {
        TrashedFile(
          deleted: Date(timeIntervalSince1970: Double(milliseconds) / 1000), batch: batch, place: $0,
          sources: try AtomicFile.read(sandbox.url([Self.folder, batch] + $0.parts))?.sources ?? [])
      }
    }
  }

  func data(of file: TrashedFile) throws -> Data? { try AtomicFile.read(url(of: file)) }

  /// Takes out the copy of a file that is back in its place.
  func drop(_ data: Data, from path: WorkspacePath) throws {
    guard let copy = try files().first(where: { try $0.place == path && self.data(of: $0) == data }) else { return }
    try AtomicFile.remove(url(of: copy))
  }

  func erase() throws {
    let url = try sandbox.url([Self.folder])
    if FileManager.default.fileExists(atPath: url.path) { try FileManager.default.removeItem(at: url) }
  }

  private func batches() throws -> [String] { try Sandbox.names(in: sandbox.url([Self.folder])) }

  private func url(of file: TrashedFile) throws -> URL {
    try sandbox.url([Self.folder, file.batch] + file.place.parts)
  }
}
