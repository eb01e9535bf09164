import PDFWire

/// What Tesseract read on a scan, and how far that can be trusted. Places are in pixels.
struct Transcript {
  struct Word {
    let text: String
    let box: Box
    /// From 0 to 1.
    let confidence: Float
    let isKnown: Bool?

    var length: Int { text.count { $0.isLetter || $0.isNumber } }
  }

  struct Line {
    let baseline: Box
    let size: Float
    var words: [Word] = []

    var isSideways: Bool { baseline.height > baseline.width }
    var length: Int { words.reduce(0) { $0 + $1.length } }
    var confidence: Float { words.reduce(0) { $0 + $1.confidence * Float($1.length) } / Float(max(length, 1)) }
  }

  /// Print in the right language reads at about 0.9, and a photograph's texture or a foreign script below 0.5.
  private static let sure: Float = 0.75
  private static let doubtful: Float = 0.5

  let scan: Scan
  let lines: [Line]

  private var length: Int { lines.reduce(0) { $0 + $1.length } }

  /// Over all letters and digits, where those of a sideways line count for nothing.
  var confidence: Float {
    lines.reduce(0) { $0 + ($1.isSideways ? 0 : $1.confidence * Float($1.length)) } / Float(max(length, 1))
  }

  /// The share of its plain words that the dictionary has, if there are enough to tell.
  var knownShare: Float? {
    let known = lines.flatMap(\.words).compactMap(\.isKnown)
    return known.count < 12 ? nil : Float(known.count { $0 }) / Float(known.count)
  }

  /// For comparing readings of one picture.
  var score: Float { confidence * (1 + (knownShare ?? confidence)) }

  var isSure: Bool { confidence >= Self.sure }
  var isForeign: Bool { knownShare ?? 1 < 0.65 }
  var isLegible: Bool { confidence >= Self.doubtful }
  /// True when it has too much print to be a photograph's texture.
  var isPrint: Bool { length >= 40 }

  /// A few full lines, on which languages can be tried quickly.
  var sample: Box? {
    guard lines.count > 8 else { return nil }
    let runs = (0...lines.count - 6).map { lines[$0..<$0 + 6] }
    let words = runs.max { $0.reduce(0) { $0 + $1.length } < $1.reduce(0) { $0 + $1.length } }?.flatMap(\.words) ?? []
    let frame = Box(left: 0, top: 0, right: Float(scan.grey.width), bottom: Float(scan.grey.height))
    return words.first.map { words.reduce($0.box) { $0.union($1.box) }.grown(by: 10).intersection(frame) }
  }

  /// The page without the lines that are only specks and texture.
  var page: PageWords {
    var kept = lines.filter {
      $0.confidence >= ($0.length >= 12 && isSure ? 0.25 : $0.length >= 4 ? Self.doubtful : Self.sure)
    }
    if !kept.contains(where: { $0.words.contains { $0.length >= 3 && $0.confidence >= 0.85 } }) { kept = [] }
    let rules = kept.isEmpty ? [] : scan.rules
    var page = PageWords(
      width: Float(scan.grey.width) / scan.scale, height: Float(scan.grey.height) / scan.scale, origin: .recognized,
      words: kept.flatMap(placed).compactMap { Self.without(rules, in: $0) })
    (page.angle, page.rules) = (-scan.angle, rules)
    return page
  }

  /// An upright rule beside a word is often read as a bar.
  private static func without(_ rules: [Box], in word: PlacedWord) -> PlacedWord? {
    guard word.text.contains("|"), rules.contains(where: { $0.width == 0 && $0.meets(word.box.grown(by: 2)) }) else {
      return word
    }
    var word = word
    word.text.removeAll { $0 == "|" }
    return word.text.isEmpty ? nil : word
  }

  /// A word's own box follows its letters up and down, so each gets that of its line, as type would.
  private func placed(_ line: Line) -> [PlacedWord] {
    let size = line.size > 0 ? line.size : line.words.map(\.box.height).max() ?? 0
    let isRising = line.words.count < 2 || line.words[0].box.top > line.words[1].box.top
    return line.words.enumerated().compactMap { index, word in
      var (box, text) = (word.box, word.text)
      // Tesseract reads letters into a leader's dots, and has no bullet.
      if !line.isSideways, word.length > 0, box.height < size * 0.25 { return nil }
      if index == 0, text.count == 1, box.bottom < line.baseline.midY - size * 0.06,
        box.top > line.baseline.midY - size * 0.65,
        max(box.width, box.height) < min(box.width, box.height) * 1.4
      {
        text = "•"
      }
      if !line.isSideways { (box.top, box.bottom) = (line.baseline.midY - size * 0.8, line.baseline.midY + size * 0.2) }
      return PlacedWord(
        text: text, box: scan.inPoints(box), size: size / scan.scale, turns: line.isSideways ? (isRising ? 3 : 1) : 0)
    }
  }
}
