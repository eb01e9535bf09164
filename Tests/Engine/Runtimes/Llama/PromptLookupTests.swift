import FolioLlama
import TestSupport
import Testing

struct PromptLookupTests {
  @Test func longerMatchGivesALongerDraft() {
    let text = [Int32](1...20)
    #expect(PromptLookup.draft(after: text + [0, 2, 3], atMost: 9).isEmpty)
    #expect(PromptLookup.draft(after: text + [0, 1, 2, 3], atMost: 9) == [4, 5, 6])
    #expect(PromptLookup.draft(after: text + [1, 2, 3, 4, 5, 6], atMost: 9) == [7, 8, 9, 10, 11, 12, 13])
    #expect(PromptLookup.draft(after: text + [1, 2, 3, 4, 5, 6], atMost: 2) == [7, 8])
  }

  @Test func draftAlwaysContinuesAnEarlierStretch() {
    var random = SeededGenerator(seed: 3)
    for count in 0..<200 {
      let tokens = (0..<count).map { _ in Int32.random(in: 0...2, using: &random) }
      let draft = PromptLookup.draft(after: tokens, atMost: 5)
      #expect(draft.count <= 5)
      if !draft.isEmpty { #expect(tokens.contains(tokens.suffix(3) + draft)) }
    }
  }
}
