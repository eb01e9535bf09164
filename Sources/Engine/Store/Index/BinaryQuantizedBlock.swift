/// A block of vectors in a seventh of the bytes, from which their cosines can be estimated.
///
/// It holds the block's mean as a `QuantizedVector`, and then for each vector a scale and one bit a dimension: on which
/// side of the mean it lies. Passages of one document are alike, so without the mean most of their bits would be too.
struct BinaryQuantizedBlock: Sendable {
  /// A question's vector, with its product with each of the 256 patterns of each byte of signs worked out.
  struct Probe {
    let query: QuantizedVector
    fileprivate let products: [Float]

    init(_ query: QuantizedVector) {
      self.query = query
      let signBytes = (query.values.count + 7) / 8
      var products = [Float](repeating: 0, count: signBytes * 256)
      for byte in 0..<signBytes {
        let values = query.values.dropFirst(8 * byte).prefix(8).map { Float($0) * query.scale }
        products[byte * 256] = -values.reduce(0, +)
        for pattern in 1..<1 << values.count {
          products[byte * 256 + pattern] =
            products[byte * 256 + (pattern & (pattern - 1))] + 2 * values[pattern.trailingZeroBitCount]
        }
      }
      self.products = products
    }
  }

  let ordinals: Range<Int>
  let packed: [UInt8]

  /// `vectors` are of one length.
  static func pack(_ vectors: [[Float]]) -> [UInt8] {
    var sums = [Float](repeating: 0, count: vectors.first?.count ?? 0)
    for vector in vectors {
      for (index, value) in zip(sums.indices, vector) where value.isFinite { sums[index] += value }
    }
    let mean = QuantizedVector(sums.map { $0 / Float(vectors.count) })
    var packed = mean.packed
    for vector in vectors {
      var signs = [UInt8](repeating: 0, count: (sums.count + 7) / 8)
      var (squares, sizes) = (Float(0), Float.leastNormalMagnitude)
      for (index, value) in zip(sums.indices, vector) where value.isFinite {
        let rest = value - Float(mean.values[index]) * mean.scale
        signs[index / 8] |= rest > 0 ? 1 << (index % 8) : 0
        (squares, sizes) = (squares + rest * rest, sizes + abs(rest))
      }
      // With this scale, the estimate for the vector itself is exact, and for any other it is right on average.
      packed += (squares / sizes).packed + signs
    }
    return packed
  }

  /// Calls `body` with the ordinal and estimated cosine of each vector. Gives the mean of their exact cosines.
  func estimate(with probe: Probe, _ body: (Int, Float) -> Void) -> Float {
    let signBytes = probe.products.count / 256
    guard packed.count == probe.query.packedSize + ordinals.count * (4 + signBytes) else { return 0 }
    return packed.withUnsafeBytes { bytes in
      probe.products.withUnsafeBufferPointer { products in
        let ofMean = probe.query.product(withPacked: bytes, at: 0)
        var start = probe.query.packedSize
        for ordinal in ordinals {
          func product(_ byte: Int) -> Float { products[byte &<< 8 | Int(bytes[start &+ 4 &+ byte])] }
          var (sum, byte) = (Float(0), 0)
          // Four at a time, so that the additions need not wait for each other.
          while byte &+ 4 <= signBytes {
            sum += (product(byte) + product(byte &+ 1)) + (product(byte &+ 2) + product(byte &+ 3))
            byte &+= 4
          }
          for rest in byte..<signBytes { sum += product(rest) }
          body(ordinal, ofMean + sum * Float(packedIn: bytes, at: start))
          start &+= 4 &+ signBytes
        }
        return ofMean
      }
    }
  }
}
