import FolioInference
import TestSupport
import Testing

struct ReplyFilterTests {
  /// Feeds the text through as an engine does, cut at random bytes, and checks that every cut gives the same.
  private func filtered(_ text: String, stops: [String] = [], schema: JSONSchema? = nil) -> Set<String> {
    var request = GenerationRequest(messages: [], maxTokens: 1)
    (request.stopStrings, request.schema) = (stops, schema)
    var random = SeededGenerator(seed: 5)
    return Set(
      [1, 2, 3, 3, 5, 5, 9, 9, 500].map { longest in
        var (characters, filter) = (UTF8Assembler(), ReplyFilter(for: request, wrappers: ["<answer>", "</answer>"]))
        var (rest, shown) = (Array(text.utf8)[...], "")
        while !rest.isEmpty {
          let count = Int.random(in: 1...longest, using: &random)
          shown += filter.append(characters.append(rest.prefix(count)))
          rest = rest.dropFirst(count)
        }
        return shown + filter.finish()
      })
  }

  @Test(arguments: [
    ("<think>\nIs it 5? </thin no.</think>\n\nIt is 6.", "It is 6."),
    ("One<think>a</think> two<think>b</think>.", "One two."),
    ("Sure. <think>never closed", "Sure."),
    ("<|channel>thought\nhm<channel|>Yes[THINK]x[/THINK]", "Yes"),
    ("<think>\n\n</think>\n<answer>\n四十二\n</answer>", "四十二"),
    ("<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Yes", "Yes"),
    ("a < b, <thin ice> and <thi", "a < b, <thin ice> and <thi"),
  ])
  func thinkBlocksStayOutOfTheReply(raw: String, shown: String) { #expect(filtered(raw) == [shown]) }

  @Test func charactersAreNeverSplit() { #expect(filtered("naïve 日本語 👩‍🔧 é") == ["naïve 日本語 👩‍🔧 é"]) }

  @Test func replyEndsAtTheFirstStopString() {
    #expect(filtered("\n\nOne. Ques\n\nTwo. Question: x", stops: ["Question:", "\n\n"]) == ["One. Ques"])
    #expect(filtered("Ends like Quest", stops: ["Question:", ""]) == ["Ends like Quest"])
    #expect(filtered("<think>END</think>Kept END lost", stops: ["END"]) == ["Kept"])
  }

  @Test func tagInsideJSONIsContent() { #expect(filtered(#""<think>""#, schema: .string) == [#""<think>""#]) }
}
