import Foundation

/// All that one device knows, which is the content of its file.
struct SyncFile: Sendable, Equatable, Codable {
  enum Reading {
    case whole(SyncFile)
    /// Cut short, damaged, or not yet downloaded.
    case unreadable
    case newerFormat
  }

  private static let name: String = "FOLIOSYNC"
  private static let header: String = name + "1\n"

  var registers: [SyncRecord.Key: Register] = [:]

  /// The header, then the JSON sealed with AES-GCM. A file that is not whole fails its tag, and so is never half read.
  func sealed(with code: SyncCode) throws -> Data {
    Data(Self.header.utf8) + (try code.key.seal(Array(JSONEncoder().encode(self)), context: Self.header))
  }

  static func open(_ data: Data, with code: SyncCode) -> Reading {
    guard data.starts(with: header.utf8) else {
      let version = data.dropFirst(name.utf8.count).first ?? 0
      let isNewer = data.starts(with: name.utf8) && (UInt8(ascii: "2")...UInt8(ascii: "9")).contains(version)
      return isNewer ? .newerFormat : .unreadable
    }
    guard let json = code.key.open(Array(data.dropFirst(header.utf8.count)), context: header) else {
      return .unreadable
    }
    // It has the right key, so what cannot be decoded is something that a later release added.
    return (try? JSONDecoder().decode(SyncFile.self, from: Data(json))).map(Reading.whole) ?? .newerFormat
  }
}
