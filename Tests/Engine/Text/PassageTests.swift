import FolioText
import FolioValues
import TestSupport
import Testing

private func sentences(_ text: String) -> [String] { Sentence.split(text).map { text[bytes: $0.range] } }

struct PassageTests {
  @Test func sentencesEndWhereAReaderWouldEndThem() {
    #expect(
      sentences("Dr. Watson paid 3.5 pounds, e.g. for ink. “Why?” he asked. “Go!” Then J. Smith left.") == [
        "Dr. Watson paid 3.5 pounds, e.g. for ink.", "“Why?” he asked.", "“Go!”", "Then J. Smith left.",
      ])
    #expect(
      sentences("1. Undo the nut. Lift it.\nOil | 4 l. Max | Yes") == [
        "1. Undo the nut.", "Lift it.", "Oil | 4 l. Max | Yes",
      ])
    #expect(sentences("检查轮胎。更换机油！") == ["检查轮胎。", "更换机油！"])
  }

  @Test(arguments: 0..<60 as Range<UInt64>)
  func passagesCoverTheirPageInAnyScript(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let pieces = [
      "word", "The", " ", " ", " ", ". ", "\n", "\n\n", " | ", "é", "e\u{301}", "轮胎", "。", "ยางรถ", "مرحبا", "؟ ",
      "नमस्ते।", "👩‍👩‍👧",
      "”", "3.5", String(repeating: "x", count: 700), String(repeating: "字", count: 400),
    ]
    let text = (0..<Int.random(in: 0...300, using: &random)).compactMap { _ in pieces.randomElement(using: &random) }
      .joined()
    let chunker = Chunker(size: .random(in: 20...200, using: &random), overlap: seed % 2 == 0 ? 0 : 15)
    let bytes = Array(text.utf8)
    var covered = bytes.map { $0 <= 0x20 }
    for cut in chunker.cut(text, breaks: [bytes.count / 3, bytes.count + 5]) {
      try #require(!cut.range.isEmpty)
      try #require(cut.range.upperBound <= bytes.count)
      #expect(Array(text[bytes: cut.range].utf8) == Array(bytes[cut.range]), "a cut falls inside a character")
      for index in cut.range { covered[index] = true }
    }
    #expect(!covered.contains(false))
  }

  @Test func aLaterPartOfATableCarriesItsHeader() throws {
    let text = "Task | Interval\n" + (1...40).map { "Check part \($0) | Every \($0) km" }.joined(separator: "\n")
    let last = try #require(Chunker(size: 40).cut(text).last)
    #expect(last.indexText(in: text, under: ["Service"]).hasPrefix("Service\nTask | Interval\nCheck part"))
  }

  @Test func everyPartOfAMarkedTableCarriesItsWholeHead() {
    let head = "(in km)\nTask | Every | Every\nTask | Wet | Dry"
    let text = head + (1...40).map { "\nCheck part \($0) | \($0) | \($0)" }.joined()
    let table = Block(.table, range: 0..<text.utf8.count, head: 0..<head.utf8.count, header: 8..<head.utf8.count)
    let texts = Chunker(size: 40).cut(text, blocks: [table]).map { $0.indexText(in: text, under: []) }
    #expect(texts.count > 3)
    #expect(texts.allSatisfy { $0.hasPrefix(head + "\nCheck part") })
  }

  @Test(arguments: [
    ("tyres", "tire"), ("Colours", "color"), ("organised", "organizes"), ("café", "CAFE"), ("5W-30", "5w30"),
    ("5,000", "5000"),
    ("ﬁlter", "filters"), ("running", "ran"), ("connection", "connected"), ("litres", "liter"), ("Москвы", "москве"),
  ])
  func variantsShareTheirTerms(first: String, second: String) {
    #expect(Analyzer.terms(of: first) == Analyzer.terms(of: second))
  }

  @Test func differentWordsKeepDifferentTerms() {
    #expect(Set(["four", "for", "3.5", "35", "hour", "tire", "tier"].map(Analyzer.terms(of:))).count == 7)
  }
}
