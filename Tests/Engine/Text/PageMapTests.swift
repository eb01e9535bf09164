import FolioText
import TestSupport
import Testing

struct PageMapTests {
  private func pages(of words: [String], endingAt ends: [Int]) -> [String] {
    zip([0] + ends, ends).map { words[$0..<$1].joined(separator: " ") }
  }

  private func map(from old: [String], to new: [String]) -> PageMap {
    var anchors: [PageMap.Anchor] = []
    for (number, text) in zip(1..., old) {
      anchors.append((anchors.last ?? PageMap.Anchor(page: 0, text: "")).following(number, text))
    }
    return PageMap(from: anchors, oldCount: old.count) { visit in
      for (number, text) in zip(1..., new) { visit(number, text) }
    }
  }

  private func cuts(in count: Int, using random: inout SeededGenerator) -> [Int] {
    (1..<count).filter { _ in Int.random(in: 0..<40, using: &random) == 0 } + [count]
  }

  /// With two different words the anchors repeat, with many they do not. A better reader also respells some words.
  @Test(arguments: 0..<60 as Range<UInt64>)
  func aPositionNeverGainsAWordAndASourceNeverLosesOne(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let variety = [2, 5_000][Int(seed % 2)]
    let words = (0..<400).map { _ in "w\(Int.random(in: 0..<variety, using: &random))" }
    let respelt = words.map { variety > 2 && Int.random(in: 0..<30, using: &random) == 0 ? "other" : $0 }
    let (oldEnds, newEnds) = (cuts(in: 400, using: &random), cuts(in: 400, using: &random))
    let map = map(from: pages(of: words, endingAt: oldEnds), to: pages(of: respelt, endingAt: newEnds))
    for (page, end) in zip(1..., oldEnds) {
      #expect(([0] + newEnds)[map.lastPage(within: page)] <= end)
      #expect(([0] + newEnds)[map.firstPage(completing: page)] >= end)
    }
  }

  @Test func wordsThatAreFoundGiveTheVeryPage() {
    let words = (0..<300).map { "word\($0)" }
    let map = map(
      from: pages(of: words, endingAt: [100, 200, 300]), to: pages(of: words, endingAt: [50, 100, 150, 220, 300]))
    #expect((0...3).map(map.lastPage(within:)) == [0, 2, 3, 5])
    #expect((0...3).map(map.firstPage(completing:)) == [0, 2, 4, 5])
  }

  @Test func pagesThatDidNotMoveKeepTheirNumbersHoweverAlikeOrEmpty() {
    let same = ["The end.", "", "The end.", "The end."]
    #expect((0...4).map(map(from: same, to: same).lastPage(within:)) == [0, 1, 2, 3, 4])
  }

  @Test func aFootnoteThatMovedToTheEndTakesNoPositionWithIt() {
    let text = (1...3).map { page in (0..<30).map { "p\(page)w\($0)" }.joined(separator: " ") }
    let note = " This footnote has words enough to be an anchor of its own, and more."
    #expect(
      map(from: [text[0] + note, text[1], text[2]], to: [text[0], text[1], text[2] + note]).lastPage(within: 1) == 0)
  }
}
