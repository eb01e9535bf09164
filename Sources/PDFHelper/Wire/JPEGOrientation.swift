/// A camera stores its picture as the sensor lay, and notes in the Exif record how to turn it.
package enum JPEGOrientation {
  /// Clockwise quarter turns, from the first bytes of a file.
  package static func turns(of head: [UInt8]) -> Int {
    guard head.starts(with: [0xFF, 0xD8]), let start = head.firstRange(of: Array("Exif\0\0".utf8))?.upperBound else {
      return 0
    }
    let record = head[start...]
    func number(at offset: Int, length: Int) -> Int {
      let bytes = record.dropFirst(offset).prefix(length)
      return (record.first == 0x4D ? Array(bytes) : bytes.reversed()).reduce(0) { $0 << 8 | Int($1) }
    }
    let directory = number(at: 4, length: 4)
    let entries = (0..<number(at: directory, length: 2)).lazy.map { directory + 2 + $0 * 12 }
    guard let entry = entries.first(where: { number(at: $0, length: 2) == 0x112 }) else { return 0 }
    return [6: 1, 3: 2, 8: 3][number(at: entry + 8, length: 2)] ?? 0
  }
}
