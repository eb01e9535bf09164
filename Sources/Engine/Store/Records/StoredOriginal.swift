import FolioCore
import FolioText
import FolioValues

/// A document's original bytes, decrypted a part at a time.
package final class StoredOriginal: ByteSource {
  package static let partSize: Int = 1 << 20
  /// A PDF parser jumps between its table of objects, its fonts and the page.
  private static let partsKept: Int = 8

  package let count: Int
  package let password: String?
  private let file: LibraryFile
  private let key: Int
  private let recent: Locked<[(number: Int, bytes: [UInt8])]> = Locked([])

  package init(of id: String, in file: LibraryFile) throws {
    self.file = file
    (key, count, password) = try file.read { connection in
      let key = try LibraryFile.key(of: id, on: connection)
      guard try connection.value("SELECT 1 FROM originals WHERE document = ? LIMIT 1", [key], as: \.bool) == true else {
        throw FolioError.originalLost
      }
      return (
        key, try connection.value("SELECT size FROM documents WHERE key = ?", [key], as: \.int) ?? 0,
        try connection.value("SELECT password FROM documents WHERE key = ?", [key], as: \.text)
      )
    }
  }

  package func bytes(in range: Range<Int>) throws -> [UInt8] {
    var result: [UInt8] = []
    result.reserveCapacity(range.count)
    while result.count < range.count {
      let (number, offset) = (range.lowerBound + result.count).quotientAndRemainder(dividingBy: Self.partSize)
      let piece = try part(number).dropFirst(offset).prefix(range.count - result.count)
      guard !piece.isEmpty else { throw FolioError.documentRemoved }
      result += piece
    }
    return result
  }

  private func part(_ number: Int) throws -> [UInt8] {
    try recent.withLock { recent in
      let known = recent.firstIndex { $0.number == number }.map { recent.remove(at: $0).bytes }
      let sql = "SELECT bytes FROM originals WHERE document = ? AND part = ?"
      let bytes = try known ?? file.read { try $0.value(sql, [key, number], as: \.bytes) } ?? []
      recent = recent.suffix(Self.partsKept - 1) + [(number, bytes)]
      return bytes
    }
  }
}
