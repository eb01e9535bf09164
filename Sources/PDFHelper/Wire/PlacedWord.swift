/// A run of characters in one size with no space in it.
package struct PlacedWord: Packable, Sendable {
  package struct Traits: OptionSet, Sendable {
    package static let bold: Traits = Traits(rawValue: 1)
    package static let monospaced: Traits = Traits(rawValue: 2)
    package static let struck: Traits = Traits(rawValue: 4)
    /// A watermark or a slanted label, whole and with its spaces. It belongs to no line of the page.
    package static let aside: Traits = Traits(rawValue: 8)
    /// The whole value of a form's field, in the field's box.
    package static let field: Traits = Traits(rawValue: 16)

    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }
  }

  package var text: String
  package var box: Box
  package var size: Float
  package var traits: Traits
  /// Clockwise quarter turns of the baseline.
  package var turns: UInt8
  /// The font's name if it may be one of symbols, whose codes are not what they show. Otherwise empty.
  package var symbolFont: String

  package init(text: String, box: Box, size: Float, traits: Traits = [], turns: UInt8 = 0, symbolFont: String = "") {
    self.text = text
    self.box = box
    self.size = size
    self.traits = traits
    self.turns = turns
    self.symbolFont = symbolFont
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(
      text: unpacker.text(), box: unpacker.value(), size: unpacker.measure(),
      traits: Traits(rawValue: unpacker.number()),
      turns: unpacker.number() & 3, symbolFont: unpacker.text())
  }

  package func pack(into packer: inout Packer) {
    packer.put(text: text)
    box.pack(into: &packer)
    packer.put(size)
    packer.put(traits.rawValue)
    packer.put(turns)
    packer.put(text: symbolFont)
  }
}
