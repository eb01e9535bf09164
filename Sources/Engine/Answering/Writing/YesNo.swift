import FolioCore
import FolioInference

/// A model's yes or no, with the sentence of the context that decides it.
struct YesNo: Sendable {
  private static let instructions: String =
    "Copy the sentence of the text that answers the question. Then say whether the answer is yes or no."
  private static let open: String = "not stated"

  let isYes: Bool
  let sentence: Excerpt

  /// Nil where the model finds that the context does not say.
  init?(to question: String, from context: Context, by model: any LanguageModel) async throws {
    let texts = context.sources.flatMap(\.sentences)
    let reply = try await model.fill(
      ["sentence": .choice(texts.uniqued()), "answer": .choice(["yes", "no", Self.open])], told: Self.instructions,
      about: "Text:\n\(context.text)\n\nQuestion: \(question)")
    guard let answer = reply["answer"].string, ["yes", "no"].contains(answer),
      let index = texts.firstIndex(where: { $0 == reply["sentence"].string })
    else { return nil }
    (isYes, sentence) = (answer == "yes", context.sentences[index])
  }
}
