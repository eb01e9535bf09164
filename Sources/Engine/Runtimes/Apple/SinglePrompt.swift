import FolioInference

/// A conversation as the system model takes it: instructions, which it trusts, and one prompt, which it does not.
struct SinglePrompt {
  let instructions: String
  let text: String

  init(_ messages: [ChatMessage]) {
    instructions = messages.filter { $0.role == .system }.map(\.text).joined(separator: "\n\n")
    let turns = messages.filter { $0.role != .system }
    let earlier = turns.dropLast().map { "\($0.role.rawValue): \($0.text)" }
    let framing = earlier.isEmpty ? [] : ["The conversation so far:"] + earlier + ["Reply to this:"]
    text = (framing + turns.suffix(1).map(\.text)).joined(separator: "\n\n")
  }
}
