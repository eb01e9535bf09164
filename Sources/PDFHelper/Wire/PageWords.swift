/// All that a PDF library or a recogniser has to tell about a page.
package struct PageWords: Packable, Sendable {
  package enum Origin: UInt8, Sendable {
    case text
    /// The page is a picture, with at most a few words stamped on it.
    case scan
    /// The page shows words, but its fonts do not say which.
    case garbled
    case recognized
  }

  package static let unreadable: PageWords = PageWords(width: 0, height: 0)

  package let width: Float
  package let height: Float
  package var label: String
  package var origin: Origin
  /// In any order.
  package var words: [PlacedWord]
  /// Level and upright lines, which have no thickness here.
  package var rules: [Box] = []
  /// Rectangles filled with a colour, such as the band behind a table's head.
  package var shades: [Box] = []
  /// Pictures of some size, and characters that the file does not name.
  package var pictures: UInt32 = 0
  package var unnamedCharacters: UInt32 = 0
  /// A recognised page is measured upright. Turned clockwise about its centre by these radians, it lies as it is shown.
  package var angle: Float = 0
  /// The packages of which one must be installed to recognise the page, or to do so properly.
  package var missingPackages: String = ""

  package init(width: Float, height: Float, label: String = "", origin: Origin = .text, words: [PlacedWord] = []) {
    self.width = width
    self.height = height
    self.label = label
    self.origin = origin
    self.words = words
  }

  package var needsRecognition: Bool { origin == .scan || origin == .garbled }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(
      width: unpacker.measure(), height: unpacker.measure(), label: unpacker.text(),
      origin: Origin(rawValue: unpacker.number()) ?? .text, words: unpacker.list())
    (rules, shades) = try (unpacker.list(), unpacker.list())
    (pictures, unnamedCharacters) = try (unpacker.number(), unpacker.number())
    (angle, missingPackages) = try (unpacker.measure(), unpacker.text())
  }

  package func pack(into packer: inout Packer) {
    packer.put(width)
    packer.put(height)
    packer.put(text: label)
    packer.put(origin.rawValue)
    packer.put(list: words)
    packer.put(list: rules)
    packer.put(list: shades)
    packer.put(pictures)
    packer.put(unnamedCharacters)
    packer.put(angle)
    packer.put(text: missingPackages)
  }
}
