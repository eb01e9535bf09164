import FolioText

/// What sort of reply a question's wording calls for.
package struct QuestionForm: Sendable {
  package let wantsSteps: Bool
  package let wantsExplanation: Bool
  /// Asked by someone with something to do. The extractor was trained on facts in prose, and is no guide to these.
  package let isPractical: Bool
  /// A what, who, when, where or how many that a few words can answer. "What did he do?" takes more.
  package let wantsFact: Bool
  package let wantsPrice: Bool
  let wantsFigure: Bool

  package init(_ question: String) {
    let words = Word.split(question).map(\.text)
    func has(_ phrases: String...) -> Bool {
      phrases.contains { words.contains($0.split(separator: " ").map(String.init)) }
    }
    wantsSteps =
      has("how to", "how do i", "how do you", "how do we", "how can i", "how should i", "how does one", "how i can")
      || has("should i do", "do i do", "what to do") || has("steps", "procedure", "instructions") && !has("how many")
    wantsExplanation =
      wantsSteps || has("why", "explain", "describe", "happen", "happened", "happens", "can i", "say about", "me about")
      || has("use of", "purpose of", "feature of", "features of")
    isPractical = wantsSteps || has("i", "my")
    wantsFact =
      !wantsExplanation && !isPractical && !has("what did")
      && has("what", "who", "when", "where", "which", "how many", "how much", "how long", "how old", "how often")
    wantsPrice = has("how much", "what does", "what do") && has("cost") || has("what is the price")
    wantsFigure =
      has(
        "how much", "how many", "how often", "amount", "ratio", "rate", "percent", "percentage", "total", "average",
        "margin")
      || words.contains(where: Query.isYear)
  }
}
