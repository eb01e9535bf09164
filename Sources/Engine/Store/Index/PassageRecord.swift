/// Where a passage stands. A document's records are packed into one blob, since every search reads them all.
package struct PassageRecord: Sendable, Hashable {
  private static let fieldCount: Int = 7

  package let page: Int
  /// UTF-8 offsets in the page's text.
  package let range: Range<Int>
  /// The header of the table that the passage continues; empty if there is none.
  package let header: Range<Int>
  /// The ordinal of the heading that the passage is under.
  package let section: Int?
  package let termCount: Int

  package init(page: Int, range: Range<Int>, header: Range<Int>, section: Int?, termCount: Int) {
    (self.page, self.range, self.header, self.section, self.termCount) = (page, range, header, section, termCount)
  }

  static func pack(_ records: [PassageRecord]) -> [UInt8] {
    let fields = records.flatMap {
      [
        $0.page, $0.range.lowerBound, $0.range.count, $0.header.lowerBound, $0.header.count, ($0.section ?? -1) + 1,
        $0.termCount,
      ]
    }
    return fields.map { UInt32(clamping: $0).littleEndian }.withUnsafeBytes(Array.init)
  }

  static func unpack(_ bytes: UnsafeRawBufferPointer) -> [PassageRecord] {
    (0..<bytes.count / (4 * fieldCount)).map { index in
      func field(_ number: Int) -> Int {
        let offset = 4 * (index * fieldCount + number)
        return Int(UInt32(littleEndian: bytes.loadUnaligned(fromByteOffset: offset, as: UInt32.self)))
      }
      return PassageRecord(
        page: field(0), range: field(1)..<field(1) + field(2), header: field(3)..<field(3) + field(4),
        section: field(5) == 0 ? nil : field(5) - 1, termCount: field(6))
    }
  }
}
