import FolioValues
import Foundation

/// A file on its way into a library.
package struct Arrival: Sendable {
  let name: String
  let origin: String
  let size: Int
  let hash: String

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

  package init(password: String? = nil, encoding: String? = nil, tags: [String: String] = [:], wantsVectors: Bool) {
    self.password = password
    self.encoding = encoding
    self.tags = tags
    self.wantsVectors = wantsVectors
  }
}

extension LibraryFile {
  package enum CopyResult: Sendable {
    case copied
    case alreadyThere
    /// The same content is half copied or half removed, under this key.
    case inTransit(Int)
  }

  /// Keeps the log small, and lets another writer in between batches.
  private static let partsInBatch: Int = 8

  /// Copies an original in and queues it. `nextPart` gives `StoredOriginal.partSize` bytes, and nil after the last.
  package func copy(_ arrival: Arrival, order: IndexingRequest, nextPart: () throws -> [UInt8]?) throws -> CopyResult {
    if let known = try read({ try Self.presence(of: arrival, on: $0) }) {
      if case .alreadyThere = known { try restoreIfLost(arrival, nextPart: nextPart) }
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
          if started == nil, let known = try Self.presence(of: arrival, on: connection) { return known }
          let key = try started?.key ?? Self.insert(arrival, order: order, on: connection)
          for (offset, part) in parts.enumerated() {
            try connection.execute("INSERT INTO originals VALUES (?, ?, ?)", [key, first + offset, part])
          }
          guard parts.count < Self.partsInBatch else {
            // Leased before the row can be seen, or it would pass for the leavings of a dead process.
            if started == nil { started = (key, try leaseIfFree(key)) }
            return nil
          }
          try connection.execute("UPDATE documents SET stage = 'stored' WHERE key = ? AND stage = 'copying'", [key])
          guard connection.changedRows == 1 else { throw FolioError.documentRemoved }
          return .copied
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
  private func restoreIfLost(_ arrival: Arrival, nextPart: () throws -> [UInt8]?) throws {
    let sql = "SELECT key FROM documents WHERE id = ? AND NOT EXISTS (SELECT 1 FROM originals WHERE document = key)"
    guard let key = try read({ try $0.value(sql, [arrival.id], as: \.int) }) else { return }
    try write { connection in
      for number in 0... {
        guard let part = try nextPart() else { return }
        try connection.execute("INSERT OR REPLACE INTO originals VALUES (?, ?, ?)", [key, number, part])
      }
    }
  }

  private static func presence(of arrival: Arrival, on connection: Connection) throws -> CopyResult? {
    try connection.rows("SELECT key, stage FROM documents WHERE id = ?", [arrival.id]) {
      $0[1].text == "stored" ? CopyResult.alreadyThere : .inTransit($0[0].int)
    }.first
  }

  private static func insert(_ arrival: Arrival, order: IndexingRequest, on connection: Connection) throws -> Int {
    try connection.execute(
      """
      INSERT INTO documents (
        id, hash, name, title, origin, size, added, password, encoding, wants_vectors, needs_reading, stage
      ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 'copying')
      """,
      [
        arrival.id, arrival.hash, arrival.name, arrival.name.withoutExtension, arrival.origin, arrival.size,
        Date().timeIntervalSince1970, order.password, order.encoding, order.wantsVectors,
      ])
    let key = connection.lastInsertedRow
    try set(order.tags, of: key, on: connection)
    return key
  }
}
