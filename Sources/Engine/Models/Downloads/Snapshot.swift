import Foundation

/// A repository at one commit.
struct Snapshot: Sendable {
  let repository: String
  let commit: String
  let licence: String?
  let files: [RemoteFile]

  subscript(path: String) -> RemoteFile? { files.first { $0.path == path } }
}

struct RemoteFile: Sendable, Hashable {
  enum Checksum: Sendable, Hashable {
    case sha256(String)
    /// The hub publishes only git's name for a small file: the SHA-1 of a header and the contents.
    case gitBlob(String)

    var hex: String {
      switch self {
      case .sha256(let hex), .gitBlob(let hex): hex
      }
    }
  }

  let path: String
  let bytes: Int
  let checksum: Checksum
}

extension RemoteFile {
  /// Nil for a folder, and for an entry whose path or checksum is not safe to use in a file name.
  init?(_ entry: TreeEntry) {
    let checksum: Checksum = entry.lfs.map { .sha256($0.oid) } ?? .gitBlob(entry.oid)
    guard entry.type == "file", let size = entry.size, (0..<1 << 44).contains(size),
      // A gated repository shows stars in place of its checksums.
      checksum.hex.allSatisfy({ $0.isHexDigit || $0 == "*" }),
      entry.path.components(separatedBy: "/").allSatisfy({ !["", ".", ".."].contains($0) })
    else { return nil }
    self.init(path: entry.path, bytes: size, checksum: checksum)
  }
}

struct TreeEntry: Decodable {
  struct LargeFile: Decodable {
    let oid: String
  }

  let type: String
  let path: String
  let oid: String
  let size: Int?
  let lfs: LargeFile?
}

struct RepositoryFacts: Decodable {
  let sha: String
  let tags: [String]?

  var licence: String? { tags?.first { $0.hasPrefix("license:") }.map { String($0.dropFirst("license:".count)) } }
}
