import FolioValues
import Foundation

extension ModelFolder {
  private static let note: String = "download.json"

  func notePending(_ download: PausedDownload) throws {
    try staging(for: download.id).makeFolder()
    try JSONEncoder().encode(download).write(to: staging(for: download.id).appendingPathComponent(Self.note))
  }

  package func discardDownload(id: String) async throws {
    let lock = try await lock(id)
    defer { lock.release() }
    try staging(for: id).removeIfPresent()
  }

  package func pausedDownloads() throws -> [PausedDownload] {
    guard partials.exists else { return [] }
    return try FileManager.default.contentsOfDirectory(atPath: partials.path).sorted().compactMap { id in
      // Another process may finish or discard the download while it is being looked at.
      guard let data = try? Data(contentsOf: staging(for: id).appendingPathComponent(Self.note)),
        var download = try? JSONDecoder().decode(PausedDownload.self, from: data),
        let paths = try? FileManager.default.subpathsOfDirectory(atPath: staging(for: id).path)
      else { return nil }
      download.id = id
      download.completedBytes = min(
        download.totalBytes, paths.reduce(0) { $0 + staging(for: id).appendingPathComponent($1).sizeOnDisk })
      return download
    }
  }
}
