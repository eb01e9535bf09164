import PDFWire

/// Finds where on a page the words of a quote are printed.
struct Highlights {
  /// A quote that is not found whole, as after a change of layout, is halved down to this many letters.
  private static let shortestPart: Int = 16

  private let words: [PlacedWord]
  /// The page's letters and digits in reading order, and the word that each is in.
  private var key: [UInt8] = []
  private var owners: [Int] = []

  init(_ page: PageWords) {
    words = page.words
    for source in PageLayout(page).blocks().flatMap(\.sources) {
      let letters = page.shown(at: source).text.searchKey
      key += letters
      owners += repeatElement(source, count: letters.count)
    }
  }

  /// One box for each printed line of the stretch.
  func boxes(of stretch: String) -> [Box] {
    var boxes: [Box] = []
    // A quote from a table leaves rows out, and has a head that may be printed elsewhere.
    let parts =
      key.firstRange(of: stretch.searchKey) == nil ? stretch.split(separator: "\n").map(String.init) : [stretch]
    for word in parts.flatMap({ places(of: $0.searchKey[...]) }).map({ words[owners[$0]] }) {
      let isBeside = boxes.last.map {
        abs($0.midY - word.box.midY) < word.size / 2
          && $0.union(word.box).width < $0.width + word.box.width + word.size * 2
      }
      boxes.append(isBeside == true ? boxes.removeLast().union(word.box) : word.box)
    }
    return boxes
  }

  private func places(of wanted: ArraySlice<UInt8>) -> [Int] {
    guard !wanted.isEmpty else { return [] }
    let matches = key.ranges(of: wanted)
    let whole = matches.first { match in
      (match.lowerBound == 0 || owners[match.lowerBound - 1] != owners[match.lowerBound])
        && (match.upperBound == key.count || owners[match.upperBound - 1] != owners[match.upperBound])
    }
    if let match = whole ?? matches.first { return Array(match) }
    guard wanted.count >= Self.shortestPart * 2 else { return [] }
    return places(of: wanted.prefix(wanted.count / 2)) + places(of: wanted.dropFirst(wanted.count / 2))
  }
}
