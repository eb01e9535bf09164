/// The count of one OpenDocument list, or of the headings.
struct ODFNumbering {
  static let deepest: Int = 10

  var style: Element?
  private var counts: [Int: Int] = [:]

  init(style: Element?) { self.style = style }

  /// The bullet or number of the next item, with a space after it. Levels are from 1.
  mutating func nextMarker(level: Int, startingAt start: Int?) -> String {
    let level = min(max(level, 1), Self.deepest)
    let levels = style?.elements.prefix(Self.deepest) ?? []
    func definition(_ level: Int) -> Element? { levels.first { $0.number("level") == level } }
    func first(_ level: Int) -> Int { definition(level)?.number("start-value") ?? 1 }
    counts = counts.filter { $0.key <= level }
    counts[level] = start ?? counts[level].map { $0 + 1 } ?? first(level)
    guard let own = definition(level) else { return style?.name == "outline-style" ? "" : "• " }
    guard own.name.hasSuffix("-number") || own.name == "outline-level-style" else { return "• " }
    let shown = min(max(own.number("display-levels") ?? 1, 1), level)
    let numbers = ((level - shown + 1)...level).compactMap { level in
      let style = ListNumber(sample: definition(level)?["num-format"] ?? "", repeats: own.isSet("num-letter-sync"))
      return style.text(of: counts[level] ?? first(level)).nonEmpty
    }
    let marker = (own["num-prefix"] ?? "") + numbers.joined(separator: ".") + (own["num-suffix"] ?? "")
    return String(marker.prefix(100)).cleaned.nonEmpty.map { $0 + " " } ?? ""
  }
}
