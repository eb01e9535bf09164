import FolioCore
import FolioInference

/// What a model is asked to write, and what its sentences must hold before any is shown.
struct Brief {
  /// A small model follows an example more closely than any instruction.
  private static let examples: [ChatMessage] = [
    ChatMessage(
      .user, "Text:\nThe mill was built in 1820. It grinds barley on Fridays.\n\nQuestion: Who built the mill?"),
    ChatMessage(.assistant, Writer.notStated), ChatMessage(.user, "Question: When is barley ground?"),
    ChatMessage(.assistant, "The mill grinds barley on Fridays."),
  ]

  private let request: String
  private let instructions: String
  private var examples: [ChatMessage] = []
  private(set) var mostSentences: Int = .max
  /// The few words that answer, where the extractor is sure of them.
  private var key: Set<String> = []

  init(question: String, kind: QueryPlan.Kind, key: String?, for writer: Writer) {
    request = "Question: " + question
    instructions = writer.instructions + " If the text does not give the answer, reply: " + Writer.notStated
    // Words that the question has already are no answer to it.
    self.key = key?.contentTerms.subtracting(question.contentTerms) ?? []
    guard !writer.isLarge else { return }
    (examples, mostSentences) = (Self.examples, kind == .explanation ? 3 : 2)
  }

  /// With `asking`, the model is to reply to that instead. The two prompts start alike, so the text is read only once.
  func messages(on context: Context, asking: String? = nil) -> [ChatMessage] {
    let prompt = ["Text:\n" + context.text, request, asking].compactMap(\.self).joined(separator: "\n\n")
    Trace.note("prompt:\n\(instructions)\n\(prompt)")
    return [ChatMessage(.system, instructions)] + examples + [ChatMessage(.user, prompt)]
  }

  /// Without this, a true but idle sentence, or the question said back, would pass for the answer.
  func isAnswered(by text: String) -> Bool {
    let news = text.contentTerms.subtracting(request.contentTerms)
    return !news.isEmpty && news.intersection(key).count * 2 >= key.count
  }
}
