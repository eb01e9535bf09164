import FolioValues
import Foundation

/// Reads tensors from a `.safetensors` file one at a time, so that memory follows the largest tensor.
package final class Safetensors {
  package struct Tensor: Decodable, Sendable {
    package let type: String
    package let shape: [Int]
    let offsets: [Int]

    private enum CodingKeys: String, CodingKey {
      case type = "dtype"
      case shape
      case offsets = "data_offsets"
    }
  }

  /// The header also holds a `__metadata__` entry, which is no tensor.
  private struct Entry: Decodable {
    let tensor: Tensor?

    init(from decoder: any Decoder) throws {
      tensor = decoder.codingPath.last?.stringValue == "__metadata__" ? nil : try Tensor(from: decoder)
    }
  }

  private static let widths: [String: Int] = ["F32": 4, "F16": 2, "BF16": 2]
  private static let longestHeader: UInt64 = 100_000_000

  package let tensors: [String: Tensor]
  private let url: URL
  private let file: FileHandle
  private let dataStart: Int

  package init(_ url: URL) throws {
    self.url = url
    file = try FileHandle(forReadingFrom: url)
    guard let prefix = try file.read(upToCount: 8), prefix.count == 8 else { throw Self.damaged(url) }
    let length = prefix.withUnsafeBytes { UInt64(littleEndian: $0.loadUnaligned(as: UInt64.self)) }
    guard length <= Self.longestHeader, let header = try file.read(upToCount: Int(length)),
      let entries = try? JSONDecoder().decode([String: Entry].self, from: header)
    else { throw Self.damaged(url) }
    tensors = entries.compactMapValues(\.tensor)
    dataStart = 8 + header.count
    let room = Int(try file.seekToEnd()) - dataStart
    for tensor in tensors.values {
      guard tensor.offsets.count == 2, 0 <= tensor.offsets[0], tensor.offsets[0] <= tensor.offsets[1],
        tensor.offsets[1] <= room, tensor.shape.allSatisfy({ $0 >= 0 })
      else { throw Self.damaged(url) }
    }
  }

  /// The tensor's values in row-major order: all of them, or a range of its first dimension.
  package func floats(_ name: String, rows: Range<Int>? = nil) throws -> [Float] {
    guard let tensor = tensors[name], let width = Self.widths[tensor.type] else {
      throw FolioError(
        .unsupported, "\(url.lastPathComponent) has no floating-point tensor named \(name).",
        next: "Choose another model.")
    }
    let size = tensor.offsets[1] - tensor.offsets[0]
    guard tensor.shape.reduce(Double(width), { $0 * Double($1) }) == Double(size) else { throw Self.damaged(url) }
    let height = tensor.shape.first ?? 1
    let wanted = (rows ?? 0..<height).clamped(to: 0..<height)
    guard !wanted.isEmpty, size > 0 else { return [] }
    let rowSize = size / height
    try file.seek(toOffset: UInt64(dataStart + tensor.offsets[0] + wanted.lowerBound * rowSize))
    guard let data = try file.read(upToCount: wanted.count * rowSize), data.count == wanted.count * rowSize else {
      throw Self.damaged(url)
    }
    return data.withUnsafeBytes { Self.decode($0, type: tensor.type, count: data.count / width) }
  }

  private static func decode(_ bytes: UnsafeRawBufferPointer, type: String, count: Int) -> [Float] {
    [Float](unsafeUninitializedCapacity: count) { values, filled in
      filled = count
      if type == "F32" { return UnsafeMutableRawBufferPointer(values).copyMemory(from: bytes) }
      let isBrainFloat = type == "BF16"
      var index = 0
      while index < count {
        let bits = UInt32(bytes.loadUnaligned(fromByteOffset: index * 2, as: UInt16.self))
        values[index] = isBrainFloat ? Float(bitPattern: bits << 16) : widen(half: bits)
        index += 1
      }
    }
  }

  /// `Float16` is missing on Intel Macs.
  private static func widen(half bits: UInt32) -> Float {
    let shifted = (bits & 0x7FFF) << 13
    let magnitude =
      bits & 0x7C00 == 0x7C00 ? Float(bitPattern: shifted | 0x7F80_0000) : Float(bitPattern: shifted) * 0x1p112
    return bits & 0x8000 == 0 ? magnitude : -magnitude
  }

  private static func damaged(_ url: URL) -> FolioError {
    FolioError(.corrupt, "\(url.lastPathComponent) is not a whole safetensors file.", next: "Install the model again.")
  }
}
