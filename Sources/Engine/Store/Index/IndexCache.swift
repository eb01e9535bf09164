import FolioCore

/// Decrypted passage records, vectors and sketches, kept between searches. A rebuilt index has a new revision,
/// so an entry is never stale.
final class IndexCache: Sendable {
  private struct Key: Hashable {
    let revision: Int
    let embedder: String
    let column: String
  }

  private typealias Blocks = [(ordinals: Range<Int>, packed: [UInt8])]

  /// Past this, vectors are read again for each search: a phone has little memory to spare.
  private static let budget: Int = 64 << 20

  private let records: Locked<[Int: [PassageRecord]]> = Locked([:])
  private let held: Locked<(blocks: [Key: Blocks], size: Int)> = Locked(([:], 0))

  func records(revision: Int, on connection: Connection) throws -> [PassageRecord] {
    if let known = records.withLock({ $0[revision] }) { return known }
    let loaded =
      try connection.value("SELECT packed FROM passages WHERE revision = ?", [revision]) {
        PassageRecord.unpack($0.buffer)
      } ?? []
    records.withLock { $0[revision] = loaded }
    return loaded
  }

  func vectors(revision: Int, embedder: String, on connection: Connection) throws -> [VectorBlock] {
    try blocks(Key(revision: revision, embedder: embedder, column: "packed"), on: connection).map(VectorBlock.init)
  }

  func binaryBlocks(revision: Int, embedder: String, on connection: Connection) throws -> [BinaryQuantizedBlock] {
    try blocks(Key(revision: revision, embedder: embedder, column: "sketch"), on: connection).map(
      BinaryQuantizedBlock.init)
  }

  func clear() {
    records.withLock { $0 = [:] }
    held.withLock { $0 = ([:], 0) }
  }

  private func blocks(_ key: Key, on connection: Connection) throws -> Blocks {
    if let known = held.withLock({ $0.blocks[key] }) { return known }
    let loaded: Blocks = try connection.rows(
      "SELECT first, count, \(key.column) FROM vectors WHERE revision = ? AND embedder = ? ORDER BY first",
      [key.revision, key.embedder]
    ) { ($0[0].int..<$0[0].int + $0[1].int, $0[2].bytes) }
    let size = loaded.reduce(0) { $0 + $1.packed.count }
    held.withLock {
      // What was searched last is the likeliest to be searched again.
      if $0.size + size > Self.budget, key.column == "packed" { $0 = ([:], 0) }
      guard $0.size + size <= Self.budget else { return }
      $0.blocks[key] = loaded
      $0.size += size
    }
    return loaded
  }
}
