/// Tells headings from body text by their type, and ranks them by size.
struct HeadingStyles {
  private static let deepest: Int = 3
  /// Labels of boxes, which interrupt a section and do not start one.
  private static let notices: Set<String> = [
    "note", "notes", "notice", "warning", "caution", "danger", "important", "tip",
  ]
  private static let captions: Set<String> = ["figure", "fig.", "table"]

  let bodySize: Float
  private let isBodyBold: Bool
  /// The sizes that headings use on several pages, largest first.
  private var sizes: [Float] = []

  init(pages: [[TextBlock]]) {
    var lengths: [Float: Int] = [:]
    var boldBalance = 0
    for block in pages.joined() {
      lengths[Self.step(block.size), default: 0] += block.text.utf8.count / (block.isTabular ? 4 : 1)
      boldBalance += block.isBold ? block.text.utf8.count : -block.text.utf8.count
    }
    bodySize = lengths.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key ?? 10
    isBodyBold = boldBalance > 0
    var uses: [Float: Int] = [:]
    for page in pages {
      for size in Set(page.filter(isHeading).map { Self.step($0.size) }) { uses[size, default: 0] += 1 }
    }
    sizes = uses.filter { $0.value >= min(2, pages.count / 3) }.keys.sorted(by: >)
  }

  func isHeading(_ block: TextBlock) -> Bool {
    guard block.isProse || block.kind == .margin, block.lineCount <= 3, block.text.utf8.count <= 160 else {
      return false
    }
    let isLarge = block.size > bodySize * 1.14
    guard isLarge || (block.isBold && !isBodyBold && block.size > bodySize * 0.93) else {
      return !block.isTight && block.lineCount == 1 && block.text.utf8.count > 6
        && ChapterTitle.level(of: block.text) != nil
    }
    guard block.text.unicodeScalars.count(where: \.isLetter) >= 2, !block.text.firstWord.isBullet else { return false }
    let isSentence = block.text.utf8.last == 0x2E && block.text.utf8.count { $0 == " " } > 7
    return !isSentence && !block.text.startsLowercase && block.text.utf8.last != 0x2C
  }

  /// The block's depth in the outline, or nil if it starts no section.
  func level(of block: TextBlock) -> Int? {
    guard isHeading(block), block.text.utf8.first != 0x28 else { return nil }
    let words = block.text.lowercased().split { $0 == " " || $0 == ":" || $0 == "!" }.map(String.init)
    guard let first = words.first, !(words.count == 1 ? Self.notices : Self.captions).contains(first) else {
      return nil
    }
    let rank = sizes.firstIndex { $0 <= Self.step(block.size) } ?? sizes.count
    let isCapitals = !block.text.unicodeScalars.contains(where: \.isLowercase)
    return min(rank, Self.deepest) * 2 + (isCapitals ? 1 : 2)
  }

  private static func step(_ size: Float) -> Float { (size * 2).rounded() / 2 }
}
