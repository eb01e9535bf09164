import FolioCore
import FolioInference

/// A whole reply, and how much of its prompt came from the cache.
struct Reply {
  var text: String = ""
  var promptTokens: Int = 0
  var replyTokens: Int = 0
  var cutOff: Bool = false
  var reused: Int?
  var drafted: Int?
}

extension LanguageModel {
  func reply(to request: GenerationRequest) async throws -> Reply {
    let notes = Locked<[String]>([])
    let sink = Trace.Sink { note in notes.withLock { $0.append(note) } }
    var reply = Reply()
    for try await event in Trace.$sink.withValue(sink, operation: { generate(request) }) {
      if case .text(let text) = event { reply.text += text }
      if case .finished(let prompt, let written, let cutOff) = event {
        (reply.promptTokens, reply.replyTokens, reply.cutOff) = (prompt, written, cutOff)
      }
    }
    func count(in start: String) -> Int? {
      notes.withLock { $0 }.first { $0.hasPrefix(start) }.flatMap { Int($0.split(separator: " ")[3]) }
    }
    (reply.reused, reply.drafted) = (count(in: "prompt:"), count(in: "reply:"))
    return reply
  }

  func reply(_ text: String, maxTokens: Int = 8, sampling: Sampling = .greedy) async throws -> Reply {
    try await reply(
      to: GenerationRequest(messages: [ChatMessage(.user, text)], maxTokens: maxTokens, sampling: sampling))
  }
}
