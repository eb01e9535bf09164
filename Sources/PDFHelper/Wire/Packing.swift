package enum WireError: Error {
  case closed
  case malformed
}

/// A value that crosses the wire. Both ends run on one machine, so numbers travel in its byte order.
package protocol Packable {
  func pack(into packer: inout Packer)
  init(from unpacker: inout Unpacker) throws(WireError)
}

package struct Packer {
  package private(set) var bytes: [UInt8] = []

  package init() {}

  package mutating func put<Number: Numeric & BitwiseCopyable>(_ number: Number) {
    withUnsafeBytes(of: number) { bytes.append(contentsOf: $0) }
  }

  package mutating func put(bytes run: [UInt8]) {
    put(run.count)
    bytes.append(contentsOf: run)
  }

  package mutating func put(text: String) {
    var text = text
    text.withUTF8 {
      put($0.count)
      bytes.append(contentsOf: $0)
    }
  }

  package mutating func put(list: [some Packable]) {
    put(list.count)
    for item in list { item.pack(into: &self) }
  }
}

package struct Unpacker {
  private let buffer: [UInt8]
  private var position: Int = 0

  package init(_ buffer: [UInt8]) { self.buffer = buffer }

  package mutating func number<Number: Numeric & BitwiseCopyable>() throws(WireError) -> Number {
    let start = try advance(by: MemoryLayout<Number>.size)
    return buffer.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: start, as: Number.self) }
  }

  package mutating func bytes() throws(WireError) -> [UInt8] {
    let start = try advance(by: number())
    return Array(buffer[start..<position])
  }

  package mutating func text() throws(WireError) -> String {
    let start = try advance(by: number())
    return String(decoding: buffer[start..<position], as: UTF8.self)
  }

  package mutating func value<Value: Packable>() throws(WireError) -> Value { try Value(from: &self) }

  package mutating func list<Item: Packable>() throws(WireError) -> [Item] {
    let count: Int = try number()
    guard count >= 0, count <= buffer.count - position else { throw .malformed }
    var items: [Item] = []
    items.reserveCapacity(count)
    for _ in 0..<count { items.append(try Item(from: &self)) }
    return items
  }

  private mutating func advance(by count: Int) throws(WireError) -> Int {
    guard count >= 0, count <= buffer.count - position else { throw .malformed }
    position += count
    return position - count
  }
}

extension [UInt8]: Packable {
  package func pack(into packer: inout Packer) { packer.put(bytes: self) }
  package init(from unpacker: inout Unpacker) throws(WireError) { self = try unpacker.bytes() }
}
