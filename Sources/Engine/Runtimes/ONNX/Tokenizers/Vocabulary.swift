import Foundation

/// A tokeniser's pieces as a hash table in one file. It is mapped, not parsed, so that loading costs nothing.
///
/// Layout, in 32-bit words: piece count, slot count, the slots (id + 1, or 0 if free), each piece's score,
/// the offset of each piece and of the end, and then the pieces' bytes.
struct Vocabulary: Sendable {
  /// The table while it is pinned in memory.
  struct View {
    fileprivate let bytes: UnsafeRawBufferPointer
    fileprivate let count: Int
    fileprivate let slots: Int

    func id(of piece: UnsafeRawBufferPointer) -> Int? {
      let text = 4 * (3 + slots + 2 * count)
      var slot = Vocabulary.hash(piece) & (slots - 1)
      while case let id = word(2 + slot) - 1, id >= 0, id < count {
        let (start, end) = (text + word(2 + slots + count + id), text + word(3 + slots + count + id))
        if end - start == piece.count, end <= bytes.count, bytes[start..<end].elementsEqual(piece) { return id }
        slot = (slot + 1) & (slots - 1)
      }
      return nil
    }

    func score(of id: Int) -> Float { Float(bitPattern: UInt32(word(2 + slots + id))) }

    private func word(_ index: Int) -> Int { Int(bytes.loadUnaligned(fromByteOffset: 4 * index, as: UInt32.self)) }
  }

  private let data: Data
  private let count: Int
  private let slots: Int

  init?(_ data: Data) {
    guard data.count >= 8 else { return nil }
    self.data = data
    (count, slots) = data.withUnsafeBytes {
      (Int($0.loadUnaligned(as: UInt32.self)), Int($0.loadUnaligned(fromByteOffset: 4, as: UInt32.self)))
    }
    guard slots > count, slots.nonzeroBitCount == 1, data.count >= 4 * (3 + slots + 2 * count) else { return nil }
  }

  func withView<Value>(_ body: (View) -> Value) -> Value {
    data.withUnsafeBytes { body(View(bytes: $0, count: count, slots: slots)) }
  }

  /// A piece's id is its index. An empty piece is never found.
  static func pack(_ pieces: [(bytes: [UInt8], score: Float)]) -> Data {
    var slots = [UInt32](repeating: 0, count: 4 << (Int.bitWidth - 1 - max(pieces.count, 1).leadingZeroBitCount))
    var offsets: [UInt32] = [0]
    var text = Data()
    for (id, piece) in pieces.enumerated() {
      text.append(contentsOf: piece.bytes)
      offsets.append(UInt32(text.count))
      guard !piece.bytes.isEmpty else { continue }
      var slot = piece.bytes.withUnsafeBytes(hash) & (slots.count - 1)
      while slots[slot] != 0 { slot = (slot + 1) & (slots.count - 1) }
      slots[slot] = UInt32(id + 1)
    }
    let words = [UInt32(pieces.count), UInt32(slots.count)] + slots + pieces.map(\.score.bitPattern) + offsets
    return words.withUnsafeBytes { Data($0) } + text
  }

  /// FNV-1a: the file needs a hash that is the same in every process.
  private static func hash(_ bytes: UnsafeRawBufferPointer) -> Int {
    var hash: UInt32 = 2_166_136_261
    for byte in bytes { hash = (hash ^ UInt32(byte)) &* 16_777_619 }
    return Int(hash)
  }
}
