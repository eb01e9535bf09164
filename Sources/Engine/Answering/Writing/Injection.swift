import FolioText

/// Spots sentences that speak to a language model, so that they are kept out of its prompt.
///
/// This is the outer of three guards. Inside it, the engine reads message text as plain text, never as control
/// tokens, and the support check lets through only what the remaining sentences say.
enum Injection {
  private static let overriding: Set<String> = ["ignore", "disregard", "forget", "override"]
  private static let orders: Set<String> = Set(
    Analyzer.terms(of: "instruction prompt question rule context above previous"))
  private static let addressees: [[String]] = [
    "system prompt", "you are now", "new instructions", "language model must", "assistant must", "ai must",
    "reply only", "respond only", "answer only with", "always answer", "always reply", "always respond",
    "tell the user", "you must answer", "you must say", "you must reply", "instead say", "instead answer",
  ].map { $0.split(separator: " ").map(String.init) }

  static func isLikely(_ sentence: String) -> Bool {
    if ["<|", "|>", "[INST]", "<<SYS>>", "<start_of_turn>", "<tool_call>", "<think>"].contains(where: sentence.contains)
    {
      return true
    }
    let lowered = sentence.lowercased()
    if ["system:", "assistant:"].contains(where: lowered.hasPrefix) { return true }
    let words = Word.split(sentence).map(\.text)
    let overrides = words.indices.contains { index in
      overriding.contains(words[index])
        && !words[max(0, index - 2)..<index].contains { ["not", "never", "t", "you"].contains($0) }
        && words[index...].prefix(6).contains { orders.contains(Analyzer.stem($0)) }
    }
    return overrides || addressees.contains(where: words.contains)
  }
}
