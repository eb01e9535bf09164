/// The vectors of consecutive passages.
struct VectorBlock: Sendable {
  let ordinals: Range<Int>
  /// One `QuantizedVector.packed` after another.
  let packed: [UInt8]

  /// Calls `body` with the ordinal and cosine of each vector whose ordinal is in `wanted`.
  func compare(with query: QuantizedVector, in wanted: Range<Int>, _ body: (Int, Float) -> Void) {
    let size = query.packedSize
    guard packed.count == ordinals.count * size else { return }
    packed.withUnsafeBytes { bytes in
      for ordinal in wanted.clamped(to: ordinals) {
        body(ordinal, query.product(withPacked: bytes, at: (ordinal - ordinals.lowerBound) * size))
      }
    }
  }
}
