import FolioCore
import FolioInference

/// Whether a question needs the whole of a text. Reading that takes minutes, so a model's plan alone does not decide it.
enum Breadth {
  private static let instructions: String =
    "Say whether the question is broad: whether a full answer takes a paragraph that draws on the whole story or text. "
    + "Say Yes or No."
  private static let examples: [ChatMessage] = [
    ("How did the baker feel when the letter came?", "No"),
    ("What sort of man is the captain, and how does he change?", "Yes"), ("Why did the girl hide the ring?", "No"),
    ("What part does the river play in the novel?", "Yes"), ("What happened after the guests left?", "No"),
  ].flatMap { [ChatMessage(.user, $0), ChatMessage(.assistant, $1)] }
  /// The least log odds where other signs agree, and where they do not.
  private static let leastOdds: (likely: Double, unlikely: Double) = (1.5, 4)

  /// `isPlannedSo` is the model's word in its plan. `hasPassage` is true where one passage is likely to answer.
  static func isBroad(_ question: String, isPlannedSo: Bool, hasPassage: Bool, by model: any LanguageModel)
    async throws -> Bool
  {
    let messages = [ChatMessage(.system, instructions)] + examples + [ChatMessage(.user, question)]
    guard let odds = try await model.oddsOfYes(after: messages) else { return isPlannedSo }
    Trace.note("odds that the question is broad: \(odds)")
    return odds >= (isPlannedSo && !hasPassage ? leastOdds.likely : leastOdds.unlikely)
  }
}
