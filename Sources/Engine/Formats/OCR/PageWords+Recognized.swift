import Foundation
import PDFWire

extension PageWords {
  /// This page with the words that were recognised on it. Those that the file itself holds are exact, and win.
  func completed(by recognized: PageWords) -> PageWords {
    let own = origin == .scan ? words : []
    let stamped = own.map { word in
      var word = word
      word.box = recognized.upright(word.box, from: self)
      word.turns = UInt8((Int(word.turns) - Int((recognized.angle / (.pi / 2)).rounded())) & 3)
      return word
    }
    let printed = stamped.filter { !$0.traits.contains(.aside) }.map { $0.box.grown(by: $0.size / 4) }
    let found = recognized.words.filter { word in !printed.contains { $0.contains(centreOf: word.box) } }
    var page = self
    if !found.isEmpty {
      page = recognized
      page.label = label
      page.words = Self.evened(found) + stamped
    } else if recognized.width == 0 && own.isEmpty {
      return .unreadable
    } else if origin == .garbled && !recognized.missingPackages.isEmpty {
      page.words = []
    }
    page.missingPackages = recognized.missingPackages
    return page
  }

  /// Where a box of the page as it is shown lies on this, the upright one.
  func upright(_ box: Box, from shown: PageWords) -> Box {
    let (x, y) = (box.midX - shown.width / 2, box.midY - shown.height / 2)
    let (sine, cosine) = (sin(-angle), cos(-angle))
    let half = abs(sine) > abs(cosine) ? (box.height / 2, box.width / 2) : (box.width / 2, box.height / 2)
    return Box(left: -half.0, top: -half.1, right: half.0, bottom: half.1)
      .moved(x: x * cosine - y * sine + width / 2, y: x * sine + y * cosine + height / 2)
  }

  /// A line's measured size depends on its letters. Layout takes a change of size for a new block, so sizes that are
  /// near a commoner one become that.
  private static func evened(_ words: [PlacedWord]) -> [PlacedWord] {
    var lengths: [Float: Int] = [:]
    for word in words { lengths[word.size, default: 0] += word.text.utf8.count }
    var usual: [Float] = []
    var sizes: [Float: Float] = [:]
    for (size, _) in lengths.sorted(by: { ($0.value, $0.key) > ($1.value, $1.key) }) {
      sizes[size] = usual.first { max($0, size) < min($0, size) * 1.28 } ?? size
      if sizes[size] == size { usual.append(size) }
    }
    return words.map { word in
      guard word.turns == 0, let size = sizes[word.size] else { return word }
      var word = word
      let baseline = word.box.bottom - word.size * 0.2
      (word.size, word.box.top, word.box.bottom) = (size, baseline - size * 0.8, baseline + size * 0.2)
      return word
    }
  }
}
