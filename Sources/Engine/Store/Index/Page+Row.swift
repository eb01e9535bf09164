import FolioValues

extension [Block] {
  private static let fieldCount: Int = 8

  /// As a page's row stores them.
  var packed: [UInt8] {
    flatMap { block in
      [block.kind.rawValue, block.role.rawValue]
        + [block.range, block.head, block.header].flatMap { [$0.lowerBound, $0.count] }
    }
    .map { UInt32(clamping: $0).littleEndian }.withUnsafeBytes([UInt8].init)
  }

  init(packed bytes: UnsafeRawBufferPointer) {
    self = (0..<bytes.count / (4 * Self.fieldCount)).map { index in
      func field(_ number: Int) -> Int {
        let offset = 4 * (index * Self.fieldCount + number)
        return Int(UInt32(littleEndian: bytes.loadUnaligned(fromByteOffset: offset, as: UInt32.self)))
      }
      func range(_ number: Int) -> Range<Int> { field(number)..<field(number) + field(number + 1) }
      return Block(
        Block.Kind(rawValue: field(0)) ?? .paragraph, role: Block.Role(rawValue: field(1)) ?? .body, range: range(2),
        head: range(4), header: range(6))
    }
  }
}

extension Page {
  static let columns: String = "number, label, approximate, text, blocks, recognized"

  init(_ row: Row) {
    self.init(
      number: row[0].int, label: row[1].text, isApproximate: row[2].bool, text: row[3].text,
      blocks: [Block](packed: row[4].buffer), isRecognized: row[5].bool)
  }

  /// Writes it to `pages` or `draft_pages`.
  func insert(into table: String, of document: Int, on connection: Connection) throws {
    try connection.execute(
      "INSERT OR REPLACE INTO \(table) (document, \(Self.columns)) VALUES (?, ?, ?, ?, ?, ?, ?)",
      [document, number, label, isApproximate, text, blocks.packed, isRecognized])
  }
}
