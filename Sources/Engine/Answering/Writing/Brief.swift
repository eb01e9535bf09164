import FolioInference
import FolioRetrieval

/// What a model is asked to write from a quote, and what its sentences must hold before any is shown.
struct Brief {
  /// A small model follows one example more closely than any instruction. Each keeps near to its text.
  private static let factExample: [ChatMessage] = example(
    "The mill was built in 1820. It grinds wheat on Mondays and barley on Fridays.",
    "When is barley ground?\nHint: on Fridays", "The mill grinds barley on Fridays.")
  private static let storyExample: [ChatMessage] = example(
    "The ferryman came back at noon. He had lost his oar in the storm, so he hid in the mill until dusk. "
      + "Then he walked home.",
    "Why did the ferryman hide?", "The ferryman had lost his oar in the storm, so he hid in the mill until dusk.")
  private static let taskExample: [ChatMessage] = example(
    "Setting the clock\nYou can set the clock by hand under Menu > Time. Hold SET until the hour blinks. "
      + "Turn the dial and press OK. The clock keeps its time in a power cut.",
    "How do I set the time?",
    "You can set the clock by hand under Menu > Time. Hold SET until the hour blinks, then turn the dial and press OK. "
      + "The clock keeps its time in a power cut.")

  /// What follows the text in the prompt.
  private(set) var request: String
  /// Nil takes the writer's own.
  let instructions: String?
  private(set) var example: [ChatMessage] = []
  /// The few words that answer, where the extractor found them.
  private(set) var key: String?
  private var isTask: Bool = false

  init(_ request: String, instructions: String) {
    self.request = request
    self.instructions = instructions
  }

  init(question: String, form: QuestionForm, key: String?) {
    // Words that the question has already are no answer to it.
    let key = key.flatMap { Statement($0).terms.isSubset(of: Statement(question).terms) ? nil : $0 }
    (request, instructions, self.key) = ("Question: " + question, nil, key)
    isTask = form.isPractical && form.wantsExplanation
    example = form.isPractical ? Self.taskExample : key != nil ? Self.factExample : Self.storyExample
  }

  /// A reply often fails by saying the question back, with words or claims that the text lacks. Asked only about the
  /// words that answer, a model has nothing to go by but the text.
  var withoutTheQuestion: Brief? {
    guard let key else { return nil }
    var brief = self
    brief.request = "Question: What does the text say about “\(key)”?"
    return brief
  }

  func prompt(for text: String) -> String {
    "Text:\n" + text + "\n\n" + request + (key.map { "\nHint: " + $0 } ?? "")
  }

  /// The terms of `text` that matter, and how many of them the reply must have. Without this, a true but idle
  /// sentence, or the question said back, would pass for the answer.
  func needs(of text: String) -> (terms: Set<String>, count: Int) {
    if let terms = key.map(Statement.init)?.terms { return (terms, terms.count - terms.count / 3) }
    let news = Statement(text).terms.subtracting(Statement(request).terms)
    return (news, max(1, isTask ? min(news.count / 2, AnswerTuning.wordsOfTask) : 1))
  }

  private static func example(_ text: String, _ question: String, _ reply: String) -> [ChatMessage] {
    [ChatMessage(.user, "Text:\n\(text)\n\nQuestion: \(question)"), ChatMessage(.assistant, reply)]
  }
}
