/// The cosine of one vector with each passage in scope that has a vector from the same embedder.
///
/// Every byte read must be decrypted. So in a large scope the cosines are estimated from sketches, and only those
/// that matter are then read and made exact.
package struct VectorScan {
  /// Up to this many passages, reading all the vectors takes no longer than reading the best ones one by one.
  package static let exactScanLimit: Int = 16_000
  /// So many of the best estimates are made exact. docs/performance.md gives the recall.
  private static let rescoredAtFirst: Int = 400

  /// By slot; 0 for a passage with no such vector.
  package private(set) var cosines: [Float]
  package private(set) var mean: Float = 0
  package private(set) var best: Float = -1

  private let index: ScopedIndex
  private let embedder: String
  private let query: QuantizedVector
  /// Nil when all are exact.
  private var rescored: Set<Int>?

  package var hasEstimates: Bool { rescored != nil }

  package init(_ vector: [Float], from embedder: String, in index: ScopedIndex, exactScanLimit: Int = exactScanLimit)
    throws
  {
    (self.index, self.embedder, query) = (index, embedder, QuantizedVector(vector))
    cosines = Array(repeating: 0, count: index.count)
    let spans = index.spans.filter { $0.document.embedder == embedder }
    let count = spans.reduce(0) { $0 + $1.slots.count }
    let sum = count <= exactScanLimit ? try readWhole(spans) : try estimate(spans)
    var leaders = BestSlots(count: hasEstimates ? Self.rescoredAtFirst : 1)
    for span in spans {
      for slot in span.slots { leaders.offer(slot, score: Double(cosines[slot])) }
    }
    let slots = leaders.sorted.map(\.slot)
    try rescore(slots)
    (mean, best) = (Float(sum / Double(max(count, 1))), slots.map { cosines[$0] }.max() ?? -1)
  }

  /// Makes the cosines of these slots exact.
  package mutating func rescore(_ slots: some Sequence<Int>) throws {
    guard hasEstimates else { return }
    let connection = index.view.connection
    let blob = BlobHandle("packed", of: "vectors", on: connection)
    var bytes = [UInt8](repeating: 0, count: query.packedSize)
    for slot in slots.sorted() where cosines.indices.contains(slot) && rescored?.insert(slot).inserted == true {
      let span = index.span(at: slot)
      let blocks = try connection.rows(
        "SELECT rowid, first FROM vectors WHERE revision = ? AND embedder = ? AND first <= ? ORDER BY first DESC LIMIT 1",
        [span.document.revision, embedder, span.ordinal(slot)]
      ) { (row: $0[0].int, first: $0[1].int) }
      guard span.document.embedder == embedder, let block = blocks.first,
        try blob.read(into: &bytes, from: (span.ordinal(slot) - block.first) * query.packedSize, ofRow: block.row)
      else { continue }
      cosines[slot] = bytes.withUnsafeBytes { query.product(withPacked: $0, at: 0) }
    }
  }

  /// Gives the sum of the cosines.
  private mutating func readWhole(_ spans: [ScopedIndex.Span]) throws -> Double {
    let (view, query) = (index.view, query)
    for span in spans {
      let shift = span.slot(0)
      for block in try view.cache.vectors(revision: span.document.revision, embedder: embedder, on: view.connection) {
        block.compare(with: query, in: span.ordinals) { cosines[$0 + shift] = $1 }
      }
    }
    return cosines.reduce(0) { $0 + Double($1) }
  }

  /// Gives the sum of the exact cosines, which follows from the blocks' means.
  private mutating func estimate(_ spans: [ScopedIndex.Span]) throws -> Double {
    let (view, probe) = (index.view, BinaryQuantizedBlock.Probe(query))
    rescored = []
    var sum = 0.0
    for span in spans {
      let (shift, revision) = (span.slot(0), span.document.revision)
      for block in try view.cache.binaryBlocks(revision: revision, embedder: embedder, on: view.connection) {
        let inScope = block.ordinals.clamped(to: span.ordinals)
        if inScope == block.ordinals {
          let mean = block.estimate(with: probe) { cosines[$0 + shift] = $1 }
          sum += Double(mean) * Double(inScope.count)
        } else if !inScope.isEmpty {
          // This block's mean holds something of pages that are out of scope, and must not sway the ranking.
          try rescore(inScope.map(span.slot))
          sum += inScope.reduce(0) { $0 + Double(cosines[$1 + shift]) }
        }
      }
    }
    return sum
  }
}
