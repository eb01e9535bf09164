import FolioValues

extension Page {
  /// The block that holds a place in the text.
  package func block(at offset: Int) -> Block? { blocks.block(at: offset) }

  /// The role of most of a stretch of the text.
  package func role(of range: Range<Int>) -> Block.Role {
    let own = blocks[blocks.firstIndex(reaching: { $0.range.upperBound > range.lowerBound })...]
      .prefix { $0.range.lowerBound < range.upperBound }.filter { $0.role != .body }
    return own.reduce(0) { $0 + $1.range.clamped(to: range).count } * 2 > range.count ? own.first?.role ?? .body : .body
  }
}

extension [Block] {
  func block(at offset: Int) -> Block? {
    dropFirst(firstIndex(reaching: { $0.range.upperBound > offset })).first.flatMap {
      $0.range.contains(offset) ? $0 : nil
    }
  }
}

extension Block.Role {
  /// False for what stands around a document's text, and names its subjects without being about them.
  package var isText: Bool { self == .body || self == .footnote }
}
