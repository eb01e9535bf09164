/// A document's bytes, readable at any offset, so that no reader needs a plain temporary file.
package protocol ByteSource: Sendable {
  var count: Int { get }

  /// The bytes in `range`, which lies within `0..<count`.
  func bytes(in range: Range<Int>) throws -> [UInt8]
}

extension ByteSource {
  /// Up to `length` bytes from `offset`: fewer, or none, where the source ends first.
  package func bytes(from offset: Int, upTo length: Int) throws -> [UInt8] {
    guard offset >= 0, offset < count, length > 0 else { return [] }
    return try bytes(in: offset..<offset + Swift.min(length, count - offset))
  }
}

extension [UInt8]: ByteSource {
  package func bytes(in range: Range<Int>) -> [UInt8] { Array(self[range]) }
}
