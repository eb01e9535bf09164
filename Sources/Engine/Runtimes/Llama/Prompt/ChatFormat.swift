import CLlama
import FolioInference
import Foundation

/// How a family of models wants a conversation laid out. llama.cpp's library cannot run the Jinja template in a
/// GGUF file, so the family is told from the marks in it.
package struct ChatFormat: Sendable, Equatable {
  package struct Message: Sendable, Equatable {
    let open: String
    let close: String
  }

  /// A stretch of a prompt. Only markup may hold control tokens.
  package enum Piece: Sendable, Equatable {
    case markup(String)
    case text(String, ChatMessage.Role)
  }

  package let name: String
  /// What follows the tokeniser's own start token.
  var start: String = ""
  /// Nil where the family has no system role.
  var system: Message?
  let user: Message
  let assistant: Message
  /// Tags that the model puts around its answer.
  var wrappers: [String] = []

  var markup: String { start + [system, user, assistant].compactMap { $0 }.map { $0.open + $0.close }.joined() }

  /// The prompt, ending where the model's reply begins. Neighbours of one role become one turn.
  package func layout(_ messages: [ChatMessage]) -> [Piece] {
    var turns: [ChatMessage] = []
    for (index, message) in messages.enumerated() {
      let leadsAsSystem =
        message.role == .system && system != nil && messages[..<index].allSatisfy { $0.role == .system }
      let role: ChatMessage.Role = leadsAsSystem || message.role == .assistant ? message.role : .user
      if turns.last?.role == role {
        turns[turns.count - 1].text += "\n\n" + message.text
      } else {
        turns.append(ChatMessage(role, message.text))
      }
    }
    let body = turns.flatMap { message -> [Piece] in
      let turn = message.role == .assistant ? assistant : message.role == .system ? system ?? user : user
      return [.markup(turn.open), .text(message.text, message.role), .markup(turn.close)]
    }
    return [.markup(start)] + body + [.markup(assistant.open)]
  }
}

extension ChatFormat {
  package init?(template: String) {
    guard let format = Self.known(template) ?? Self.learned(from: template) else { return nil }
    self = format
  }

  private static func known(_ template: String) -> ChatFormat? {
    func has(_ marks: String...) -> Bool { marks.allSatisfy { template.contains($0) } }
    func roles(_ name: String, _ open: String, _ close: String, assistant: String = "assistant", reply: String = "")
      -> ChatFormat
    {
      func turn(_ role: String, _ more: String = "") -> Message {
        Message(open: open.replacingOccurrences(of: "ROLE", with: role) + more, close: close)
      }
      return ChatFormat(name: name, system: turn("system"), user: turn("user"), assistant: turn(assistant, reply))
    }
    if has("<|im_start|>", "<|im_sep|>") { return roles("Phi-4", "<|im_start|>ROLE<|im_sep|>", "<|im_end|>") }
    if has("<|im_start|>") {
      // An empty think block turns thinking off. Past turns keep theirs, so that the cache still matches them.
      let reply = has("enable_thinking") ? "<think>\n\n</think>\n\n" : ""
      return roles(reply.isEmpty ? "ChatML" : "Qwen", "<|im_start|>ROLE\n", "<|im_end|>\n", reply: reply)
    }
    if has("<|start_header_id|>") {
      return roles("Llama 3", "<|start_header_id|>ROLE<|end_header_id|>\n\n", "<|eot_id|>")
    }
    if has("<|start_of_role|>") {
      return roles("Granite", "<|start_of_role|>ROLE<|end_of_role|>", "<|end_of_text|>\n")
    }
    if has("<|start|>", "<|channel|>", "<|message|>") { return harmony }
    if has("<|turn>") {
      let reply = has("<|channel>thought\\n<channel|>") ? "<|channel>thought\n<channel|>" : ""
      return roles("Gemma 4", "<|turn>ROLE\n", "<turn|>\n", assistant: "model", reply: reply)
    }
    if has("<start_of_turn>") {
      var gemma = roles("Gemma", "<start_of_turn>ROLE\n", "<end_of_turn>\n", assistant: "model")
      gemma.system = nil
      return gemma
    }
    if has("<|assistant|>", "<|end|>") {
      var phi = roles("Phi-3", "<|ROLE|>\n", "<|end|>\n")
      if !has("system") { phi.system = nil }
      return phi
    }
    if has("<｜hy_Assistant｜>") { return hunyuan(thinks: has("<think>")) }
    return has("[INST]") && !has("<<SYS>>") ? mistral(template) : nil
  }

  /// gpt-oss thinks on its analysis channel, unless its turn is opened on the final one.
  private static let harmony: ChatFormat = ChatFormat(
    name: "Harmony", system: Message(open: "<|start|>developer<|message|># Instructions\n\n", close: "<|end|>"),
    user: Message(open: "<|start|>user<|message|>", close: "<|end|>"),
    assistant: Message(open: "<|start|>assistant<|channel|>final<|message|>", close: "<|end|>"))

  private static func hunyuan(thinks: Bool) -> ChatFormat {
    ChatFormat(
      name: "Hunyuan", start: "<｜hy_begin▁of▁sentence｜>", system: Message(open: "", close: "<｜hy_place▁holder▁no▁3｜>"),
      user: Message(open: "<｜hy_User｜>", close: ""),
      assistant: Message(
        open: "<｜hy_Assistant｜>" + (thinks ? "<think>\n\n</think>\n" : ""), close: "<｜hy_place▁holder▁no▁2｜>"),
      wrappers: ["<answer>", "</answer>"])
  }

  /// Where the tags are control tokens, the tokeniser adds the space after them; the oldest models spell it out.
  private static func mistral(_ template: String) -> ChatFormat {
    let space = template.contains(" [/INST]") ? " " : ""
    return ChatFormat(
      name: "Mistral",
      system: template.contains("[SYSTEM_PROMPT]") ? Message(open: "[SYSTEM_PROMPT]", close: "[/SYSTEM_PROMPT]") : nil,
      user: Message(open: "[INST]" + space, close: space + "[/INST]"), assistant: Message(open: "", close: "</s>"))
  }

  /// Has llama.cpp lay out a conversation of placeholders, and reads the markup from between them.
  private static func learned(from template: String) -> ChatFormat? {
    let mark = "\u{E000}"
    var buffer = [CChar](repeating: 0, count: 8_192)
    let length = withCStrings(["user", "assistant", mark]) { words in
      let chat = [0, 1, 0].map { llama_chat_message(role: words[$0], content: words[2]) }
      return Int(llama_chat_apply_template(template, chat, chat.count, true, &buffer, Int32(buffer.count)))
    }
    guard (0...buffer.count).contains(length) else { return nil }
    let laidOut = String(decoding: buffer[..<length].map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    let gaps = laidOut.components(separatedBy: mark)
    guard gaps.count == 4 else { return nil }
    return ChatFormat(
      name: "llama.cpp's built-in", start: gaps[0], user: Message(open: "", close: ""),
      assistant: Message(open: gaps[3], close: gaps[2]))
  }
}
