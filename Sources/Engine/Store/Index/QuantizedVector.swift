/// A vector in one signed byte a dimension.
struct QuantizedVector {
  let scale: Float
  let values: [Int8]

  init(_ vector: [Float]) {
    let scale = vector.reduce(0) { $1.isFinite ? max($0, abs($1)) : $0 } / 127
    self.scale = scale
    values = vector.map { $0.isFinite && scale.isNormal ? Int8(clamping: Int(($0 / scale).rounded())) : 0 }
  }

  /// The scale, and then the values.
  var packed: [UInt8] { scale.packed + values.map(UInt8.init(bitPattern:)) }
  var packedSize: Int { 4 + values.count }

  /// The dot product with a packed vector of the same length.
  func product(withPacked bytes: UnsafeRawBufferPointer, at start: Int) -> Float {
    let other = UnsafeRawBufferPointer(rebasing: bytes[start + 4..<start + packedSize]).bindMemory(to: Int8.self)
    var sum: Int32 = 0
    values.withUnsafeBufferPointer { own in
      // Wrapping arithmetic lets the compiler turn this into vector instructions.
      for index in 0..<own.count { sum &+= Int32(other[index]) &* Int32(own[index]) }
    }
    return Float(sum) * scale * Float(packedIn: bytes, at: start)
  }
}

extension Float {
  var packed: [UInt8] { withUnsafeBytes(of: bitPattern.littleEndian, Array.init) }

  init(packedIn bytes: UnsafeRawBufferPointer, at offset: Int) {
    self.init(bitPattern: UInt32(littleEndian: bytes.loadUnaligned(fromByteOffset: offset, as: UInt32.self)))
  }
}
