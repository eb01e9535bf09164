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

  /// What follows the text in the prompt.
  let request: String
  let instructions: String
  private(set) var examples: [ChatMessage] = []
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

  /// Without this, a true but idle sentence, or the question said back, would pass for the answer.
  func isAnswered(by text: String) -> Bool {
    let news = text.contentTerms.subtracting(request.contentTerms)
    return !news.isEmpty && news.intersection(key).count * 2 >= key.count
  }
}
