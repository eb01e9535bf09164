/// Folio sends one command at a time. While it works on one, the helper may ask for ranges of the file.
package enum FrameKind: UInt8 {
  /// `OpenCommand`, answered by `opened`, `locked` or `damaged`.
  case open = 1
  /// `PagesCommand`, answered by one `page` each.
  case readPages
  /// `RenderCommand`, answered by `bytes` (a PNG) or `damaged`.
  case render
  /// `RecognizeCommand`, answered by a `page`.
  case recognize
  /// `RangeRequest`, answered by `bytes`.
  case range
  case bytes
  case opened
  case locked
  case damaged
  case page
}

package struct OpenCommand: Packable {
  package let fileSize: Int
  package let memoryLimit: Int
  package let password: String
  /// True for a JPEG, PNG or TIFF file.
  package let isPicture: Bool

  package init(fileSize: Int, memoryLimit: Int, password: String, isPicture: Bool) {
    self.fileSize = fileSize
    self.memoryLimit = memoryLimit
    self.password = password
    self.isPicture = isPicture
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(
      fileSize: unpacker.number(), memoryLimit: unpacker.number(), password: unpacker.text(),
      isPicture: unpacker.number() as UInt8 != 0)
  }

  package func pack(into packer: inout Packer) {
    packer.put(fileSize)
    packer.put(memoryLimit)
    packer.put(text: password)
    packer.put(UInt8(isPicture ? 1 : 0))
  }
}

/// Every `step`th page from `first` through `last`, counted from 1.
package struct PagesCommand: Packable {
  package let first: Int
  package let last: Int
  package let step: Int

  package init(first: Int, last: Int, step: Int) {
    self.first = first
    self.last = last
    self.step = step
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(first: unpacker.number(), last: unpacker.number(), step: unpacker.number())
  }

  package func pack(into packer: inout Packer) {
    for number in [first, last, step] { packer.put(number) }
  }
}

package struct RenderCommand: Packable {
  package let page: Int
  package let scale: Double
  /// Measured from the page's centre, and then turned about it by `angle`.
  package let highlights: [Box]
  package let angle: Float

  package init(page: Int, scale: Double, highlights: [Box], angle: Float) {
    self.page = page
    self.scale = scale
    self.highlights = highlights
    self.angle = angle
  }

  /// The image's pixels for a page of this size, at most 6,000 a side whatever the scale asked for.
  package func image(width: Double, height: Double) -> (width: Int, height: Int, scale: Double)? {
    guard width >= 1, height >= 1, width.isFinite, height.isFinite, scale > 0 else { return nil }
    let scale = min(scale, 6000 / max(width, height))
    return (Int(max(width * scale + 0.5, 1)), Int(max(height * scale + 0.5, 1)), scale)
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(
      page: unpacker.number(), scale: unpacker.number(), highlights: unpacker.list(), angle: unpacker.measure())
  }

  package func pack(into packer: inout Packer) {
    packer.put(page)
    packer.put(scale)
    packer.put(list: highlights)
    packer.put(angle)
  }
}

package struct RecognizeCommand: Packable {
  package let page: Int
  /// The one folder to take Tesseract's languages from. If it is empty, the usual ones are searched.
  package let languageFolder: String

  package init(page: Int, languageFolder: String) {
    self.page = page
    self.languageFolder = languageFolder
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(page: unpacker.number(), languageFolder: unpacker.text())
  }

  package func pack(into packer: inout Packer) {
    packer.put(page)
    packer.put(text: languageFolder)
  }
}

package struct RangeRequest: Packable {
  package static let longest: Int = 512 << 10

  package let offset: Int
  package let length: Int

  package init(offset: Int, length: Int) {
    self.offset = offset
    self.length = length
  }

  package init(from unpacker: inout Unpacker) throws(WireError) {
    try self.init(offset: unpacker.number(), length: unpacker.number())
  }

  package func pack(into packer: inout Packer) {
    packer.put(offset)
    packer.put(length)
  }
}
