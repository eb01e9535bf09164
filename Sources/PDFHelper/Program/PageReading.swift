import CPoppler
import PDFWire

extension PageWords {
  init(_ page: OpaquePointer) {
    var (width, height) = (0.0, 0.0)
    poppler_page_get_size(page, &width, &height)
    // poppler selects from the block at one corner to the block at the other, and a page that it takes for
    // right-to-left starts at the other side.
    var words = gatherWords(on: page, in: PopplerRectangle(x1: -1e5, y1: -1e5, x2: 1e5, y2: 1e5))
    if words.isEmpty || words.contains(where: { $0.text.utf8.contains { (0xD6...0xDF).contains($0) || $0 == 0xEF } }) {
      let mirrored = gatherWords(on: page, in: PopplerRectangle(x1: 1e5, y1: -1e5, x2: -1e5, y2: 1e5))
      if mirrored.count > words.count { words = mirrored }
    }
    // A scanner may stamp a few words on its picture.
    let isScanned = words.count < 4 && pictureArea(on: page) > (words.isEmpty ? 0 : width * height * 0.7)
    self.init(
      width: Float(width), height: Float(height), label: String(taking: poppler_page_get_label(page)),
      isScanned: isScanned, words: words)
  }
}

struct FontRun {
  let last: Int
  let size: Float
  let isBold: Bool
  let isMonospaced: Bool

  init(_ attributes: PopplerTextAttributes) {
    let name = g_ascii_strdown(attributes.font_name, -1)
    defer { g_free(name) }
    func isNamed(_ parts: [String]) -> Bool { name.map { name in parts.contains { strstr(name, $0) != nil } } ?? false }
    last = Int(attributes.end_index)
    size = Float(attributes.font_size)
    isBold = isNamed(["bold", "black", "heavy", "demi", "-medi", "cmbx", "sfbx", "-bd"])
    isMonospaced = isNamed(["mono", "courier", "consol", "cmtt", "sftt", "nimbusmon", "menlo", "txtt", "t1xtt"])
  }
}

private func items<Item>(of list: UnsafeMutablePointer<GList>?, as type: Item.Type) -> [Item] {
  guard let list else { return [] }
  return sequence(first: list) { $0.pointee.next }.compactMap { $0.pointee.data?.load(as: type) }
}

private func pictureArea(on page: OpaquePointer) -> Double {
  let list = poppler_page_get_image_mapping(page)
  defer { poppler_page_free_image_mapping(list) }
  return items(of: list, as: PopplerImageMapping.self).reduce(0) {
    $0 + abs(($1.area.x2 - $1.area.x1) * ($1.area.y2 - $1.area.y1))
  }
}

/// poppler gives a string, a rectangle for each of its characters, and runs of fonts. This cuts them into words.
private func gatherWords(on page: OpaquePointer, in selection: PopplerRectangle) -> [PlacedWord] {
  var area = selection
  var rectangles: UnsafeMutablePointer<PopplerRectangle>?
  var count: guint = 0
  guard poppler_page_get_text_layout_for_area(page, &area, &rectangles, &count) != 0, let rectangles else { return [] }
  defer { g_free(rectangles) }
  let text = String(taking: poppler_page_get_text_for_area(page, &area))
  let attributes = poppler_page_get_text_attributes_for_area(page, &area)
  defer { poppler_page_free_text_attributes(attributes) }
  var fonts = items(of: attributes, as: PopplerTextAttributes.self).map(FontRun.init)[...]

  var gatherer = WordGatherer()
  var index = 0
  var previous: Unicode.Scalar = " "
  for scalar in text.unicodeScalars {
    defer { previous = scalar }
    // The marks that poppler puts around each right-to-left word have no rectangle.
    if previous == "\u{202C}" && scalar == "\u{202B}" { gatherer.endWord() }
    if (0x202A...0x202C).contains(scalar.value) { continue }
    while fonts.count > 1, let font = fonts.first, font.last < index { fonts.removeFirst() }
    guard index < count, let font = fonts.first else { break }
    let place = rectangles[index]
    index += 1
    if scalar == " " || scalar == "\n" {
      gatherer.endWord()
      if scalar == "\n" { gatherer.endLine() }
    } else {
      let box = Box(
        left: Float(min(place.x1, place.x2)), top: Float(min(place.y1, place.y2)),
        right: Float(max(place.x1, place.x2)), bottom: Float(max(place.y1, place.y2)))
      gatherer.add(scalar, at: box, font: font)
    }
  }
  return gatherer.finish()
}
