/// How to answer.
public struct AskOptions: Sendable {
  /// True answers in the document's own words, with no language model.
  public var quotesOnly: Bool
  /// The answer that this question follows up. Without it, a question has no memory.
  public var following: Answer?
  /// True lets the model answer from its own knowledge when the documents do not. The answer's kind then says so.
  public var allowsGeneralAnswer: Bool
  /// False leaves no history, whatever the setting.
  public var keepsHistory: Bool

  /// Makes options, with the defaults for whatever is left out.
  public init(
    quotesOnly: Bool = false, following: Answer? = nil, allowsGeneralAnswer: Bool = false, keepsHistory: Bool = true
  ) {
    self.quotesOnly = quotesOnly
    self.following = following
    self.allowsGeneralAnswer = allowsGeneralAnswer
    self.keepsHistory = keepsHistory
  }
}
