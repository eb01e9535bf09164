import FolioCore
import FolioInference

/// A model's yes or no, with the sentence of the context that decides it.
struct YesNo: Sendable {
  private static let instructions: String = "Answer the question from the text."
  private static let copying: String =
    "Copy the sentence of the text that answers the question. Then say whether the answer is yes or no."
  private static let open: String = "not stated"
  /// In log odds: what the word that a small model writes adds to its leaning, and what the two must come to.
  private static let weightOfWord: Double = 1
  private static let leastOdds: Double = 2

  let isYes: Bool
  let sentence: Excerpt

  /// The model reads the whole context, but may rest its answer only on one of `sentences`.
  static func reply(
    to question: String, from context: Context, by model: any LanguageModel, restingOn sentences: [Excerpt]
  ) async throws -> Reply {
    let texts = sentences.map { $0.labelledText(of: $0.chosen.lowerBound).asChoice }
    let prompt = "Text:\n\(context.text)\n\nQuestion: \(question)\n\n"
    let reply = try await model.fill(
      ["sentence": .choice(texts.uniqued()), "answer": .choice(["yes", "no", open])], told: instructions,
      about: prompt + copying)
    guard reply["answer"].string != open else { return .notStated }
    guard let answer = reply["answer"].string, ["yes", "no"].contains(answer),
      let index = texts.firstIndex(where: { $0 == reply["sentence"].string })
    else { return .quote }
    let messages = [ChatMessage(.system, instructions), ChatMessage(.user, prompt + "Say Yes or No.")]
    guard let leaning = try await model.oddsOfYes(after: messages) else {
      return .decided(YesNo(isYes: answer == "yes", sentence: sentences[index]))
    }
    let odds = leaning + (answer == "yes" ? weightOfWord : -weightOfWord)
    Trace.note("the model wrote \(answer), and the odds of yes are \(odds)")
    return abs(odds) < leastOdds ? .quote : .decided(YesNo(isYes: odds > 0, sentence: sentences[index]))
  }
}

extension String {
  /// Without what JSON would have to escape, which a model cannot copy as it stands.
  fileprivate var asChoice: String { replacing("\"", with: "”").replacing("\\", with: "") }
}
