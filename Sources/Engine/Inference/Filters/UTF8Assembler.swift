/// Turns bytes into text without splitting a character: a token may end in the middle of one.
package struct UTF8Assembler: Sendable {
  private var pending: [UInt8] = []

  package init() {}

  package mutating func append(_ bytes: some Sequence<UInt8>) -> String {
    pending += bytes
    var whole = pending.count
    if let lead = pending.suffix(3).lastIndex(where: { $0 & 0xC0 != 0x80 }),
      lead + (~pending[lead]).leadingZeroBitCount > pending.count
    {
      whole = lead
    }
    defer { pending.removeFirst(whole) }
    return String(decoding: pending[..<whole], as: UTF8.self)
  }
}
