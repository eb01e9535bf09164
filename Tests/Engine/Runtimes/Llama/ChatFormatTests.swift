import FolioInference
import FolioLlama
import Testing

struct ChatFormatTests {
  private func prompt(_ template: String, _ messages: [ChatMessage]) -> String? {
    ChatFormat(template: template)?.layout(messages).map { piece in
      switch piece {
      case .markup(let text), .text(let text, _): text
      }
    }.joined()
  }

  /// Each template is cut down to the marks that tell its family.
  @Test(arguments: [
    (
      "<|im_start|>",
      "<|im_start|>system\nS<|im_end|>\n<|im_start|>user\nU<|im_end|>\n<|im_start|>assistant\nA<|im_end|>\n<|im_start|>user\nV<|im_end|>\n<|im_start|>assistant\n"
    ),
    (
      "<|start_header_id|>",
      "<|start_header_id|>system<|end_header_id|>\n\nS<|eot_id|><|start_header_id|>user<|end_header_id|>\n\nU<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\nA<|eot_id|><|start_header_id|>user<|end_header_id|>\n\nV<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n"
    ),
    (
      "<|turn>",
      "<|turn>system\nS<turn|>\n<|turn>user\nU<turn|>\n<|turn>model\nA<turn|>\n<|turn>user\nV<turn|>\n<|turn>model\n"
    ),
    (
      "<|system|> <|assistant|> <|end|>",
      "<|system|>\nS<|end|>\n<|user|>\nU<|end|>\n<|assistant|>\nA<|end|>\n<|user|>\nV<|end|>\n<|assistant|>\n"
    ),
    (
      "<|start_of_role|>",
      "<|start_of_role|>system<|end_of_role|>S<|end_of_text|>\n<|start_of_role|>user<|end_of_role|>U<|end_of_text|>\n<|start_of_role|>assistant<|end_of_role|>A<|end_of_text|>\n<|start_of_role|>user<|end_of_role|>V<|end_of_text|>\n<|start_of_role|>assistant<|end_of_role|>"
    ),
    ("[SYSTEM_PROMPT] [INST]", "[SYSTEM_PROMPT]S[/SYSTEM_PROMPT][INST]U[/INST]A</s>[INST]V[/INST]"),
    (
      "<｜hy_Assistant｜>",
      "<｜hy_begin▁of▁sentence｜>S<｜hy_place▁holder▁no▁3｜><｜hy_User｜>U<｜hy_Assistant｜>A<｜hy_place▁holder▁no▁2｜><｜hy_User｜>V<｜hy_Assistant｜>"
    ),
    ("USER: ASSISTANT: ", "USER: S\n\nU\nASSISTANT:A</s>\nUSER: V\nASSISTANT:"),
  ])
  func eachFamilyGetsItsLayout(template: String, expected: String) {
    #expect(
      prompt(template, [.init(.system, "S"), .init(.user, "U"), .init(.assistant, "A"), .init(.user, "V")]) == expected)
  }

  @Test(arguments: [
    ("<start_of_turn>", "<start_of_turn>user\nS\n\nU<end_of_turn>\n<start_of_turn>model\n"),
    ("'[INST] ' + content + ' [/INST]'", "[INST] S\n\nU [/INST]"),
    ("<|assistant|> <|end|>", "<|user|>\nS\n\nU<|end|>\n<|assistant|>\n"),
  ])
  func withoutASystemRoleTheSystemPromptJoinsTheFirstTurn(template: String, expected: String) {
    #expect(prompt(template, [.init(.system, "S"), .init(.user, "U")]) == expected)
  }

  @Test func qwenIsToldNotToThink() {
    let expected = "<|im_start|>user\nU<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\n"
    #expect(prompt("<|im_start|> enable_thinking", [.init(.user, "U")]) == expected)
  }

  @Test func gptOSSAnswersOnItsFinalChannel() {
    let expected = "<|start|>user<|message|>U<|end|><|start|>assistant<|channel|>final<|message|>"
    #expect(prompt("<|start|> <|channel|> <|message|> <|end|>", [.init(.user, "U")]) == expected)
  }

  @Test func unknownTemplateIsNotGuessed() { #expect(ChatFormat(template: "{{ messages }}") == nil) }
}
