import FolioText

/// What the grammar of an English question says of the reply that it wants.
package struct QuestionForm: Sendable {
  private static let interrogatives: Set<String> = [
    "what", "which", "who", "whom", "whose", "when", "where", "why", "how",
  ]
  private static let auxiliaries: Set<String> = [
    "is", "are", "was", "were", "am", "do", "does", "did", "has", "have", "had", "can", "could", "will", "would",
    "shall", "should", "may", "must", "isn", "aren", "doesn", "didn",
  ]

  /// False for a fragment or an order.
  package let isQuestion: Bool
  /// Its verb comes before its subject, and it offers no choice.
  package let isYesNo: Bool
  /// The same with a choice: "Did it rise or fall?"
  package let isAlternative: Bool
  package let wantsSteps: Bool
  package let wantsExplanation: Bool
  /// Asked by someone with something to do. The extractor was trained on facts in prose, and is no guide to these.
  package let isPractical: Bool
  /// A what, who, when, where or how many, which a few words can answer.
  package let wantsFact: Bool
  package let mentionsAmount: Bool

  package init(_ question: String) {
    let words = Word.split(question).map(\.text)
    func has(_ phrases: String...) -> Bool {
      phrases.contains { words.contains($0.split(separator: " ").map(String.init)) }
    }
    let openings = question.split { ",.;:?!".contains($0) }.map { Word.split(String($0)).prefix(2).map(\.text) }
    let hasInterrogative = openings.contains { !Self.interrogatives.isDisjoint(with: $0) }
    let isInverted = !hasInterrogative && openings.contains { $0.first.map(Self.auxiliaries.contains) == true }
    isQuestion = isInverted || !Self.interrogatives.isDisjoint(with: words)
    // "Can you tell me what…" is polite, and wants more than a yes.
    let isClosed = isInverted && !has("tell me", "show me", "explain", "know")
    (isYesNo, isAlternative) = (isClosed && !has("or"), isClosed && has("or"))
    let afterHow = words.firstIndex(of: "how").map { words.dropFirst($0 + 1).prefix(2) } ?? []
    let asksManner = afterHow.first.map { $0 == "to" || $0 == "i" || Self.auxiliaries.contains($0) } == true
    wantsSteps =
      asksManner && !Set(["to", "i", "you", "we", "one"]).isDisjoint(with: afterHow)
      || has("should i do", "do i do", "what to do") || has("steps", "procedure", "instructions") && !has("how many")
    wantsExplanation = wantsSteps || asksManner || has("why", "explain", "describe", "happen", "happened", "happens")
    isPractical = wantsSteps || has("i", "my")
    wantsFact = !wantsExplanation && !isPractical && !isClosed && !Self.interrogatives.isDisjoint(with: words)
    mentionsAmount =
      has(
        "how much", "how many", "how often", "amount", "ratio", "rate", "percent", "percentage", "total", "average",
        "margin")
      || words.contains(where: Query.isYear)
  }
}
