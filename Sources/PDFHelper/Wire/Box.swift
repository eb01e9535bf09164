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

  package var area: Float { max(width, 0) * max(height, 0) }

  /// Its width or height is negative if the two do not meet.
  package func intersection(_ other: Box) -> Box {
    Box(
      left: max(left, other.left), top: max(top, other.top), right: min(right, other.right),
      bottom: min(bottom, other.bottom))
  }

  package func meets(_ other: Box) -> Bool {
    left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom
  }

  package func contains(x: Float, y: Float) -> Bool { left <= x && x <= right && top <= y && y <= bottom }

  package func contains(centreOf other: Box) -> Bool { contains(x: other.midX, y: other.midY) }

  /// The line along its longer way.
  package var centreLine: Box {
    width >= height
      ? Box(left: left, top: midY, right: right, bottom: midY) : Box(left: midX, top: top, right: midX, bottom: bottom)
  }

  package func grown(by margin: Float) -> Box {
    Box(left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin)
  }

  package func moved(x: Float, y: Float) -> Box {
    Box(left: left + x, top: top + y, right: right + x, bottom: bottom + y)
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

extension Unpacker {
  /// A length in points, kept finite and modest so that layout arithmetic cannot trap.
  mutating func measure() throws(WireError) -> Float {
    let points: Float = try number()
    return points.isNaN ? 0 : min(max(points, -1e6), 1e6)
  }
}
