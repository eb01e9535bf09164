import FolioValues
import Foundation

/// A file on its way into a library.
package struct Arrival: Sendable {
  let name: String
  let origin: String
  let size: Int
  package let hash: String

  /// A document gets this id, unless another has it from an earlier edition.
  package var id: String { String(hash.prefix(16)) }

  package init(name: String, origin: String, size: Int, hash: String) {
    self.name = name
    self.origin = origin
    self.size = size
    self.hash = hash
  }
}

/// What a person asked to have done with a document.
package struct IndexingRequest: Sendable {
  package var password: String?
  package var encoding: String?
  package var tags: [String: String]
  package var wantsVectors: Bool
  /// For a linked file: its link, the key of the document whose next edition it is, and how the file was found.
  package var link: Int?
  package var replaces: Int?
  package var stamp: FileStamp?

  package init(password: String? = nil, encoding: String? = nil, tags: [String: String] = [:], wantsVectors: Bool) {
    self.password = password
    self.encoding = encoding
    self.tags = tags
    self.wantsVectors = wantsVectors
  }
}

extension LibraryFile {
  package enum CopyResult: Sendable {
    case copied(id: String)
    case alreadyThere(id: String)
    /// The same content is half copied or half removed, under this key.
    case inTransit(Int)
  }

  /// Keeps the log small, and lets another writer in between batches.
  private static let partsInBatch: Int = 8

  /// Copies an original in and queues it. `nextPart` gives `StoredOriginal.partSize` bytes, and nil after the last.
  package func copy(_ arrival: Arrival, order: IndexingRequest, nextPart: () throws -> [UInt8]?) throws -> CopyResult {
    if let known = try read({ try Self.presence(of: arrival, replacing: order.replaces, on: $0) }) {
      if case .alreadyThere(let id) = known { try restoreIfLost(id, nextPart: nextPart) }
      return known
    }
    space.fillReserve()
    try space.require(arrival.size)
    var started: (key: Int, lease: Lease?)?
    var committed: Int?
    defer { started?.lease?.release() }
    do {
      for first in stride(from: 0, to: .max, by: Self.partsInBatch) {
        var parts: [[UInt8]] = []
        while parts.count < Self.partsInBatch, let part = try nextPart() { parts.append(part) }
        let result: CopyResult? = try write { connection in
          if started == nil, let known = try Self.presence(of: arrival, replacing: order.replaces, on: connection) {
            return known
          }
          let key = try started?.key ?? Self.insert(arrival, order: order, on: connection)
          for (offset, part) in parts.enumerated() {
            try connection.execute("INSERT INTO originals VALUES (?, ?, ?)", [key, first + offset, part])
          }
          guard parts.count < Self.partsInBatch else {
            // Leased before the row can be seen, or it would pass for the leavings of a dead process.
            if started == nil { started = (key, try leaseIfFree(key)) }
            return nil
          }
          let sql = "UPDATE documents SET stage = 'stored' WHERE key = ? AND stage = 'copying' RETURNING id"
          guard let id = try connection.value(sql, [key], as: \.text) else { throw FolioError.documentRemoved }
          return .copied(id: id)
        }
        if let result { return result }
        committed = started?.key
      }
    } catch is CancellationError {
      // Stopping must be quick; the next `tidy` takes the parts away.
    } catch {
      if let committed { try discard(unfinished: committed) }
      throw error
    }
    throw CancellationError()
  }

  /// A salvaged library keeps a document whose original it could not read, for the sake of its notes.
  private func restoreIfLost(_ id: String, nextPart: () throws -> [UInt8]?) throws {
    let sql = "SELECT key FROM documents WHERE id = ? AND NOT EXISTS (SELECT 1 FROM originals WHERE document = key)"
    guard let key = try read({ try $0.value(sql, [id], as: \.int) }) else { return }
    try write { connection in
      for number in 0... {
        guard let part = try nextPart() else { return }
        try connection.execute("INSERT OR REPLACE INTO originals VALUES (?, ?, ?)", [key, number, part])
      }
    }
  }

  /// An edition is looked for only among those of the same document.
  private static func presence(of arrival: Arrival, replacing: Int?, on connection: Connection) throws -> CopyResult? {
    try connection.rows(
      """
      SELECT key, stage, id FROM documents AS d WHERE hash = ?1 AND stage != 'kept' AND (replaces IS ?2
        OR ?2 IS NULL AND EXISTS (SELECT 1 FROM documents WHERE key = d.replaces AND stage = 'kept'))
      """, [arrival.hash, replacing]
    ) { $0[1].text == "stored" ? CopyResult.alreadyThere(id: $0[2].text) : .inTransit($0[0].int) }.first
  }

  /// The content of a deleted file takes up what was kept of it.
  private static func insert(_ arrival: Arrival, order: IndexingRequest, on connection: Connection) throws -> Int {
    try connection.execute(
      """
      INSERT INTO documents (
        id, hash, name, title, origin, size, added, password, encoding, wants_vectors, needs_reading, stage, link,
        replaces
      ) VALUES (
        iif(EXISTS (SELECT 1 FROM documents WHERE id = ?1), lower(hex(randomblob(8))), ?1), ?2, ?3, ?4, ?5, ?6, ?7,
        coalesce(?8, (SELECT password FROM documents WHERE key = ?12)),
        coalesce(?9, (SELECT encoding FROM documents WHERE key = ?12)), ?10, 1, 'copying', ?11,
        coalesce(?12, (SELECT key FROM documents WHERE hash = ?2 AND stage = 'kept'))
      )
      """,
      [
        arrival.id, arrival.hash, arrival.name, arrival.name.withoutExtension, arrival.origin, arrival.size,
        Date().timeIntervalSince1970, order.password, order.encoding, order.wantsVectors, order.link, order.replaces,
      ])
    let key = connection.lastInsertedRow
    try set(order.tags, of: key, on: connection)
    return key
  }
}
