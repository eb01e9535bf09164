import FolioCore
import FolioInference
import FolioSecrets
import Foundation

/// The checksums of a file on disk.
struct FileDigests: Sendable {
  let sha256: String
  private let url: URL

  /// Reads the file once. With `copy`, what is read is also written there.
  init(of url: URL, copy: URL? = nil, progress: @escaping @Sendable (Int) -> Void = { _ in }) async throws {
    self.url = url
    sha256 = try await offload { signal in
      let file = try FileHandle(forReadingFrom: url)
      let output = try copy.map { target in
        try Data().write(to: target)
        return try FileHandle(forWritingTo: target)
      }
      let hasher = try SHA256Hasher()
      var done: Int = 0
      while try releasingTemporaries({
        guard let chunk = try file.read(upToCount: 4 << 20), !chunk.isEmpty else { return false }
        try hasher.update(chunk)
        try output?.write(contentsOf: chunk)
        done += chunk.count
        return true
      }) {
        try signal.check()
        progress(done)
      }
      return try hasher.finish()
    }
  }

  func match(_ checksum: RemoteFile.Checksum) throws -> Bool {
    switch checksum {
    case .sha256(let expected): sha256 == expected.lowercased()
    case .gitBlob(let expected): try gitObjectName(of: Array(Data(contentsOf: url))) == expected.lowercased()
    }
  }
}
