/// A rectangle in points from the top left corner of a page as it is shown.
package struct Box: Packable, Sendable, Hashable {
  package var left: Float
  package var top: Float
  package var right: Float
  package var bottom: Float

  package init(left: Float, top: Float, right: Float, bottom: Float) {
    self.left = left
    self.top = top
    self.right = right
    self.bottom = bottom
  }

  package var width: Float { right - left }
  package var height: Float { bottom - top }
  package var midX: Float { (left + right) / 2 }
  package var midY: Float { (top + bottom) / 2 }

  /// Clockwise quarter turns of a baseline that runs from this box to another.
  package func turns(towards other: Box) -> UInt8 {
    let (across, down) = (other.midX - midX, other.midY - midY)
    return abs(across) >= abs(down) ? (across >= 0 ? 0 : 2) : (down > 0 ? 1 : 3)
  }

  package func union(_ other: Box) -> Box {
    Box(
      left: min(left, other.left), top: min(top, other.top), right: max(right, other.right),
      bottom: max(bottom, other.bottom))
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(
      left: unpacker.measure(), top: unpacker.measure(), right: unpacker.measure(), bottom: unpacker.measure())
  }

  package func pack(into packer: inout Packer) {
    packer.put(left)
    packer.put(top)
    packer.put(right)
    packer.put(bottom)
  }
}

/// A run of characters in one size with no space in it.
package struct PlacedWord: Packable, Sendable {
  package var text: String
  package var box: Box
  package var size: Float
  package var isBold: Bool
  package var isMonospaced: Bool
  /// Clockwise quarter turns of the baseline.
  package var turns: UInt8

  package init(text: String, box: Box, size: Float, isBold: Bool = false, isMonospaced: Bool = false, turns: UInt8 = 0)
  {
    self.text = text
    self.box = box
    self.size = size
    self.isBold = isBold
    self.isMonospaced = isMonospaced
    self.turns = turns
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    let flags: UInt8 = try unpacker.number()
    try self.init(
      text: unpacker.text(), box: unpacker.value(), size: unpacker.measure(), isBold: flags & 4 != 0,
      isMonospaced: flags & 8 != 0, turns: flags & 3)
  }

  package func pack(into packer: inout Packer) {
    packer.put(turns | (isBold ? 4 : 0) | (isMonospaced ? 8 : 0))
    packer.put(text: text)
    box.pack(into: &packer)
    packer.put(size)
  }
}

/// All that a PDF library has to tell about a page. The words may come in any order.
package struct PageWords: Packable, Sendable {
  package static let unreadable: PageWords = PageWords(width: 0, height: 0, label: "", isScanned: false, words: [])

  package let width: Float
  package let height: Float
  package let label: String
  /// True when the page is a picture with next to no text.
  package let isScanned: Bool
  package let words: [PlacedWord]

  package init(width: Float, height: Float, label: String, isScanned: Bool, words: [PlacedWord]) {
    self.width = width
    self.height = height
    self.label = label
    self.isScanned = isScanned
    self.words = words
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(
      width: unpacker.measure(), height: unpacker.measure(), label: unpacker.text(),
      isScanned: unpacker.number() as UInt8 != 0, words: unpacker.list())
  }

  package func pack(into packer: inout Packer) {
    packer.put(width)
    packer.put(height)
    packer.put(text: label)
    packer.put(UInt8(isScanned ? 1 : 0))
    packer.put(list: words)
  }
}

extension Unpacker {
  /// A length in points, kept finite and modest so that layout arithmetic cannot trap.
  fileprivate mutating func measure() throws(WireError) -> Float {
    let points: Float = try number()
    return points.isNaN ? 0 : min(max(points, -1e6), 1e6)
  }
}
